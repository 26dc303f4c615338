import { DEEPEST_NESTING, type MarkdownDocument, parseMarkdown } from '../markdown/document';
import { type FrontMatter, findFrontMatter } from '../markdown/front-matter';
import { type ParsedYaml, parseYaml } from '../markdown/yaml';
import { cached } from '../text/collections';
import { Lines } from '../text/lines';
import type { Range } from '../text/ranges';
import { detectEncoding, type Encoding } from './decode';
import { Memos } from './memos';

/** One real file, read and parsed once however many links and agents lead to it. */
export class SourceFile {
  /** The bytes as the agents decode them: as UTF-8, with any byte-order mark. Every offset points into this. */
  readonly text: string;
  readonly encoding: Encoding;
  /** Keeps what follows from this file's bytes and path alone, for later audits too. Anything else belongs to the workspace. */
  readonly memo = new Memos<SourceFile>(this).of;
  private readonly yamlBySource = new Map<string, ParsedYaml>();
  private parsed: { lines?: Lines; frontMatter?: FrontMatter; markdown?: MarkdownDocument } = {};

  constructor(
    /** The absolute path, links resolved. */
    readonly real: string,
    /** The same path as reports show it. */
    readonly path: string,
    readonly bytes: Buffer,
  ) {
    this.text = bytes.toString('utf8');
    this.encoding = detectEncoding(bytes);
  }

  get hasBom(): boolean {
    return this.text.startsWith('\ufeff');
  }

  /** False for UTF-16 and binary files, whose `text` is noise. */
  get isLegible(): boolean {
    return this.encoding === 'utf-8' || this.encoding === 'legacy';
  }

  /** Whether the lines end in a carriage return alone, as on classic Mac OS. */
  get hasBareReturns(): boolean {
    return this.isLegible && !this.text.includes('\n') && this.text.trimEnd().includes('\r');
  }

  get whole(): Range {
    return { start: 0, end: this.text.length };
  }

  get lines(): Lines {
    this.parsed.lines ??= new Lines(this.text);
    return this.parsed.lines;
  }

  get frontMatter(): FrontMatter | undefined {
    this.parsed.frontMatter ??= findFrontMatter(this.text);
    return this.parsed.frontMatter;
  }

  /** Everything after the front matter. */
  get body(): Range {
    return { start: this.frontMatter?.end ?? 0, end: this.text.length };
  }

  get markdown(): MarkdownDocument {
    this.parsed.markdown ??= parseMarkdown(this.text, this.body.start, this.lines);
    return this.parsed.markdown;
  }

  /** Parses YAML from this file: its front matter, or an agent's own cut of it. Each text is parsed once. */
  parseYaml(source: string): ParsedYaml {
    return cached(this.yamlBySource, source, () => parseYaml(source));
  }

  /** The limit of ctxtare's that parsing this file has run into, if any. */
  get limitPassed(): string | undefined {
    if (this.parsed.markdown?.tooDeep)
      return `lists and quotes nested more than ${DEEPEST_NESTING} levels deep are not parsed`;
    if (this.parsed.markdown && this.hasBareReturns)
      return 'its lines end in a carriage return alone, so it is checked as one line; save it with LF or CRLF';
    const limit = [...this.yamlBySource.values()].flatMap(({ errors }) => errors).find(({ code }) => code === 'LIMIT');
    return limit && `its front matter is not parsed: ${limit.message}`;
  }

  slice({ start, end }: Range): string {
    return this.text.slice(start, end);
  }

  /** The line that holds an offset, without its line break. */
  lineAround(offset: number): Range {
    const line = this.lines.lineAt(offset);
    const start = this.lines.startOf(line);
    return { start, end: start + this.lines.textOf(line).length };
  }
}
