import type { Token } from 'marked';
import type { Block } from '../../markdown/document';
import { cached } from '../../text/collections';
import type { Range } from '../../text/ranges';
import { childOf, dirname, extname } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';
import { MOST_IMPORTS } from '../mentions';
import { blocksOf } from './blocks';

/** The range covers the `@` and the path as written. */
export interface Import extends Range {
  path: string;
}

const IMPORTABLE_EXTENSIONS = new Set(
  `md txt text json yaml yml toml xml csv html htm css scss sass less js ts tsx jsx mjs cjs mts cts py pyi pyw rb erb rake
  go rs java kt kts scala c cpp cc cxx h hpp hxx cs swift sh bash zsh fish ps1 bat cmd env ini cfg conf config properties
  sql graphql gql proto vue svelte astro ejs hbs pug jade php pl pm lua r dart ex exs erl hrl clj cljs cljc edn hs lhs elm
  ml mli f f90 f95 for cmake make makefile gradle sbt rst adoc asciidoc org tex latex lock log diff patch`.split(/\s+/),
);

export function isImportable(path: string): boolean {
  const extension = extname(path).slice(1).toLowerCase();
  return extname(path) === '' || IMPORTABLE_EXTENSIONS.has(extension);
}

const AT_WORD = /(?<=^|\s)@((?:[^\s\\]|\\ )+)/g;
const PATH_START = /^(?:[\w.-]|~\/|\/.)/;
// marked takes quadratic time or worse on long runs of markup, so a block past this size is read as plain text.
const LONGEST_LEXED_BLOCK = 16_000;
const MOST_MARKUP_CHARACTERS = 1000;

function pathOf(word: string): string | undefined {
  const [withoutFragment = ''] = word.split('#');
  const path = withoutFragment.replaceAll('\\ ', ' ');
  // Punctuation is dropped only after `.md`, so `@README.` and `@package.json,` find nothing.
  const trimmed = /^(.*[^/.]\.md)[.,:;?!)\]}]+$/i.exec(path.slice(0, 1024))?.[1] ?? path;
  return PATH_START.test(trimmed) ? trimmed : undefined;
}

/** The runs of text in which the agent looks. A list item's source counts as one, its code spans included. */
function textRuns(tokens: readonly Token[]): string[] {
  return tokens.flatMap((token): string[] => {
    if (token.type === 'code' || token.type === 'codespan' || token.type === 'image') return [];
    if (token.type === 'html') {
      const isComment = token.raw.trimStart().startsWith('<!--') && token.raw.includes('-->');
      return isComment ? [token.raw.replace(/<!--.*?-->/gs, '')] : [];
    }
    const inner = [...('tokens' in token ? (token.tokens ?? []) : []), ...('items' in token ? token.items : [])];
    return [...(token.type === 'text' ? [token.text] : []), ...textRuns(inner)];
  });
}

function leavesOf(block: Block): Block[] {
  return block.children.length > 0 ? block.children.flatMap(leavesOf) : [block];
}

/** The agent lexes with marked, whose quirks decide what is imported. */
function runsOf(file: SourceFile, block: Block): { within: Range; runs: string[] }[] {
  const source = file.slice(block);
  if (block.type === 'code' || !source.includes('@')) return [];
  const isPlain = block.type === 'paragraph' && !/[`*_[<\\\ufeff]/.test(source);
  const isTame =
    source.length <= LONGEST_LEXED_BLOCK && source.replace(/[^*_[<>]+/g, '').length <= MOST_MARKUP_CHARACTERS;
  if (!isPlain && isTame) {
    const { Lexer } = require('marked') as typeof import('marked');
    return [{ within: block, runs: textRuns(new Lexer({ gfm: false }).lex(source)) }];
  }
  if (block.type === 'list') return block.children.flatMap((item) => runsOf(file, item));
  const prose = leavesOf(block).filter(({ type }) => type !== 'code' && type !== 'html');
  return prose.map((leaf) => ({ within: leaf, runs: [leaf.content] }));
}

const PACKAGE_IN_CODE = /(?<=^|[\s(|])`@[^\s`@]{1,200}`(?=$|[\s,.:;)|])/g;

/** Starting marked takes 20 ms, and most blocks with an @ hold only an e-mail address, a handle or a package's name. */
function mayImport(workspace: Workspace, file: SourceFile, block: Block): boolean {
  for (const [, word = ''] of file
    .slice(block)
    .replace(PACKAGE_IN_CODE, '')
    .matchAll(/(?<![A-Za-z0-9])@([^\s`*]{0,300})/g)) {
    const first = /^([A-Za-z0-9-]+)(?:\/[\w-]+)*[,:;)]*$/.exec(word)?.[1];
    if (first === undefined || workspace.locate(childOf(dirname(file.real), first)).type !== 'missing') return true;
  }
  return false;
}

function scan(workspace: Workspace, file: SourceFile): Import[] {
  const imports = new Map<string, Import>();
  for (const { within, runs } of blocksOf(file).flatMap((block) =>
    mayImport(workspace, file, block) ? runsOf(file, block) : [],
  )) {
    for (const [written, word] of runs.flatMap((run) => [...run.matchAll(AT_WORD)])) {
      const path = pathOf(word as string);
      if (path === undefined || imports.has(path)) continue;
      const start = within.start + Math.max(0, file.slice(within).indexOf(written));
      const length = written.startsWith(`@${path}`) ? path.length + 1 : written.length;
      imports.set(path, { start, end: start + length, path });
      if (imports.size > MOST_IMPORTS) return [...imports.values()];
    }
  }
  return [...imports.values()];
}

const importsByFile = () => new WeakMap<SourceFile, Import[]>();

/** Each distinct import of a file, in order; one more than `MOST_IMPORTS` when there are too many. */
export function findImports(workspace: Workspace, file: SourceFile): Import[] {
  return cached(workspace.memo(importsByFile), file, () =>
    file.isLegible && file.text.includes('@') ? scan(workspace, file) : [],
  );
}
