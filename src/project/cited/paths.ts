import type { Block } from '../../markdown/document';
import { drawnTree } from '../../markdown/drawn-tree';
import { codeSpans, links } from '../../markdown/inline';
import { firstEndingAfter, mergeRanges, type Range, subtractRanges } from '../../text/ranges';
import type { SourceFile } from '../../workspace/source-file';
import { isShellBlock, isText } from './documents';
import { linkedPath } from './look-alikes';

/** Something in prose that has the shape of a relative path. The range is that of the path as written. */
export interface CitedPath extends Range {
  /** Without `./`, a trailing slash, a line number or an anchor. */
  path: string;
  /** A `word` has no sure sign of being a path: `.eslintrc`, `/src/a.ts`, or the argument of a command. */
  form: 'link' | 'code' | 'plain' | 'tree' | 'word';
  /** True when it is written with a trailing slash. */
  isFolder: boolean;
  block: Block;
}

const FILE_ENDING =
  /[^/.]\.(?:mdx?|mdc|rst|adoc|txt|[cm]?[jt]sx?|json[c5]?|ya?ml|toml|ini|cfg|conf|xml|html?|s?css|less|vue|svelte|astro|pyi?|ipynb|rb|erb|rake|go|rs|java|kts?|gradle|scala|swift|mm?|[ch](?:pp|xx|c|h)?|cs|csproj|fs|php|exs?|erl|hs|lua|dart|zig|nix|jl|R|clj|(?:ba|z)?sh|ps1|bat|sql|prisma|proto|graphql|gql|tf|sol|csv|properties|cmake|mk|svg|png|pdf|tex|example)$|(?:^|\/)(?:Makefile|Dockerfile|Gemfile|Rakefile|[Jj]ustfile)$/;

export function hasFileEnding(path: string): boolean {
  return FILE_ENDING.test(path);
}

export function isDataFile(path: string): boolean {
  return /\.(?:json[c5]?|ya?ml|toml|ini|cfg|conf|xml|csv|txt|html?|properties|svg|png|pdf)$/.test(path);
}

const PATH_IN_CODE =
  /^((?:[\w.\u00c0-\uffff][\w.@+\u00c0-\uffff/[\]()-]*?)?)(?::\d[\d:,-]*|#[\w-]+|::?[A-Za-z_][\w.:]*(?:\(\))?)?$/;
const PLAIN_PATH = /(?<=^|[\s(（*"“：、])[\w.][\w.-]{0,80}\/[\w./-]{0,200}(?=$|[\s),;:!?*"”）、。，：#])/g;
const LONGEST_PATH = 300;

function cite(file: SourceFile, block: Block, form: CitedPath['form'], range: Range, written = file.slice(range)) {
  const path = written.replace(/^(?:\.\/)+/, '').replace(/\/$/, '');
  return path === '' ? [] : [{ ...range, path, form, isFolder: written.endsWith('/'), block }];
}

function pathsIn(file: SourceFile, block: Block): CitedPath[] {
  const { text } = file;
  if (!/[./]/.test(block.content)) return [];
  const linked = links(text, block);
  const spans = codeSpans(text, block);
  const found: CitedPath[] = [];
  for (const { inner } of linked) {
    const written = file.slice(inner);
    const path = written.length <= LONGEST_PATH ? linkedPath(written) : undefined;
    const end = inner.start + written.search(/[#?]|$/);
    if (path) found.push(...cite(file, block, 'link', { start: inner.start, end }, path));
  }
  // The words of a link only label its destination.
  const isInLink = (span: Range) => {
    const link = linked[firstEndingAfter(linked, span.start)];
    return link !== undefined && link.start <= span.start;
  };
  for (const span of spans) {
    const { start, end } = span.inner;
    const path = end - start <= LONGEST_PATH ? PATH_IN_CODE.exec(text.slice(start, end))?.[1] : undefined;
    if (path && (path.includes('/') || hasFileEnding(path)) && !isInLink(span))
      found.push(...cite(file, block, 'code', { start, end: start + path.length }));
  }
  for (const gap of block.content.includes('/') ? subtractRanges(block, mergeRanges([...linked, ...spans])) : []) {
    for (const match of file.slice(gap).matchAll(PLAIN_PATH)) {
      const path = match[0].replace(/(?<!\.)\.$/, '');
      const start = gap.start + match.index;
      const isPattern =
        (text[start + path.length] === '*' && text[start - 1] !== '*') || /[/\\]\*$/.test(text.slice(start - 2, start));
      if (!isPattern && (hasFileEnding(path) || path.endsWith('/')))
        found.push(...cite(file, block, 'plain', { start, end: start + path.length }));
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

function findCitedPaths(file: SourceFile): CitedPath[] {
  return file.markdown.allBlocks.filter(isText).flatMap((block) => pathsIn(file, block));
}

/** The path-shaped links, code spans and words of a file's prose, in order. Code blocks and comments have none. */
export function citedPaths(file: SourceFile): CitedPath[] {
  return file.memo(findCitedPaths);
}

const WORD =
  /(?<=^|[\s`(*=|]|="|\(mdc:)[@/]?((?:\.\/)?\.?\w[\w@+/.-]{0,200}[\w/])(?=$|[\s`)*"',;:|]|\.(?:\s|$)|[\u3000-\ud7ff\uff00-\uffef])/dg;

/** In a sample, a path that opens its line or stands in a comment says which file is shown. Any other may be made up. */
function namesSample(file: SourceFile, { start }: Range): boolean {
  return /^\s*(?:$|\/[/*] |# )/.test(file.text.slice(file.lineAround(start).start, start));
}

function wordsIn(file: SourceFile, block: Block): CitedPath[] {
  const cited = citedPaths(file);
  return [...file.slice(block).matchAll(WORD)].flatMap((match) => {
    const [word = '', from = 0] = [match[1], match.indices?.[1]?.[0]];
    const range = { start: block.start + from, end: block.start + from + word.length };
    const isQuoted = block.type !== 'code' && file.text[range.end] === '`';
    const isProgram =
      block.type !== 'code' && file.text[range.start - 1] === '`' && file.text[range.end] === ' ' && word.includes('/');
    const isPathLike =
      hasFileEnding(word) ||
      isProgram ||
      (word.includes('/') ? isQuoted || block.type === 'code' : isQuoted && word.includes('.'));
    const other = cited[firstEndingAfter(cited, range.start)];
    // The tools of each language have their own endings, as in `dotnet build Shop.slnx`.
    const isArgument = (block.type === 'code' || isQuoted) && /^[\w.-]*\.[a-z]{3,8}$/.test(word);
    const isSample = block.type === 'code' && !(isShellBlock(block) && block.info);
    const isLabel = /^`?\]\(/.test(file.text.slice(range.end, range.end + 3));
    const mayBePath = isSample
      ? hasFileEnding(word) && word.includes('/') && namesSample(file, range)
      : isPathLike || isArgument;
    return mayBePath && !isLabel && !(other && other.start < range.end) ? cite(file, block, 'word', range) : [];
  });
}

/** Authors group instructions with tags such as `<rules>`, which Markdown takes for HTML. */
function isTaggedText({ type, content }: Block): boolean {
  return type === 'html' && !content.includes('<!--');
}

function findPathWords(file: SourceFile): CitedPath[] {
  return file.markdown.allBlocks
    .filter((block) => isText(block) || isTaggedText(block) || (block.type === 'code' && !drawnTree(file.text, block)))
    .flatMap((block) => wordsIn(file, block));
}

/** The other words of prose, commands and samples that may be paths. Only history can tell. */
export function pathWords(file: SourceFile): CitedPath[] {
  return file.memo(findPathWords);
}
