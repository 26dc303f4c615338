import { parseMarkdown } from '../markdown/document';
import { findFrontMatter } from '../markdown/front-matter';
import { Lines } from '../text/lines';
import { maskSecrets, maskSecretsKeepingLines } from '../text/secrets';
import { decodeText, detectEncoding } from '../workspace/decode';
import { extname } from '../workspace/paths';
import { type Grammar, outlineBraces } from './braces';
import { Code, type Syntax } from './code';
import { type Declaration, RANK } from './declaration';
import { GO } from './go';
import { JAVA } from './java';
import { JAVASCRIPT } from './javascript';
import { outlinePython } from './python';
import { RUST } from './rust';

export interface OutlineLine {
  line: number;
  /** The start of that line of the file. */
  text: string;
  /** A budget takes the lines of the highest rank first. */
  rank: number;
}

export interface Outline {
  path: string;
  language?: string;
  /** What `lines` holds. */
  shows: 'signatures' | 'headings' | 'ends' | 'nothing';
  lineCount: number;
  imports: string[];
  lines: OutlineLine[];
}

interface Language {
  name: string;
  extensions: string[];
  syntax?: Syntax;
  grammar?: Grammar;
}

const LANGUAGES: Language[] = [
  { name: 'TypeScript', extensions: ['.ts', '.tsx', '.mts', '.cts'], syntax: 'javascript', grammar: JAVASCRIPT },
  { name: 'JavaScript', extensions: ['.js', '.jsx', '.mjs', '.cjs'], syntax: 'javascript', grammar: JAVASCRIPT },
  { name: 'Python', extensions: ['.py', '.pyi', '.pyw'], syntax: 'python' },
  { name: 'Go', extensions: ['.go'], syntax: 'go', grammar: GO },
  { name: 'Rust', extensions: ['.rs'], syntax: 'rust', grammar: RUST },
  { name: 'Java', extensions: ['.java'], syntax: 'java', grammar: JAVA },
  { name: 'Markdown', extensions: ['.md', '.markdown', '.mdx', '.mdc'] },
];

const LONGEST_LINE = 200;
const MOST_FURTHER_LINES = 50;
const HEAD_LINES = 10;
const TAIL_LINES = 5;

function clipped(text: string): string {
  if (text.length <= LONGEST_LINE) return text.trimEnd();
  return `${text.slice(0, LONGEST_LINE).replace(/[\ud800-\udbff]$/, '')}…`;
}

function signatureLines(code: Code, declarations: readonly Declaration[], lines: Lines): OutlineLine[] {
  const shown = new Map<number, { end: number; rank: number }>();
  for (const { start, named = start, end, rank } of declarations) {
    const nameLine = lines.lineAt(named);
    const last = lines.lineAt(Math.max(named, end - 1));
    for (let line = lines.lineAt(start), further = 0; line <= last; line++) {
      const isBlank =
        line !== nameLine &&
        code.bare.slice(Math.max(start, lines.startOf(line)), Math.min(end, lines.startOf(line + 1))).trim() === '';
      if (isBlank || (line !== nameLine && ++further > MOST_FURTHER_LINES)) continue;
      shown.set(line, {
        end: Math.min(end, lines.startOf(line + 1)),
        rank: Math.min(line === nameLine ? rank : RANK.continuation, shown.get(line)?.rank ?? RANK.continuation),
      });
    }
  }
  return [...shown].map(([line, { end, rank }]) => {
    const written = code.source.slice(lines.startOf(line), end);
    // Code holds a secret only in a literal or a comment; elsewhere `password: Argon2Hash` is a type.
    return { line, text: clipped(/["'`#/]/.test(written) ? maskSecrets(written) : written), rank };
  });
}

function headingLines(text: string, lines: Lines): OutlineLine[] {
  const { sections } = parseMarkdown(text, findFrontMatter(text)?.end ?? 0, lines);
  return sections.map(({ heading: { line, level } }) => ({
    line,
    text: clipped(maskSecrets(lines.textOf(line))),
    rank: level - 1,
  }));
}

function headAndTail(text: string): OutlineLine[] {
  const filled = maskSecretsKeepingLines(text)
    .split('\n')
    .flatMap((written, index) => (written.trim() === '' ? [] : [{ line: index + 1, written }]));
  const head = filled.slice(0, HEAD_LINES);
  const tail = filled.slice(HEAD_LINES).slice(-TAIL_LINES);
  const ranked = (distance: number, { line, written }: (typeof filled)[number]) => ({
    line,
    text: clipped(written),
    rank: distance >> 1,
  });
  return [
    ...head.map((line, index) => ranked(index, line)),
    ...tail.map((line, index) => ranked(2 * (tail.length - 1 - index), line)),
  ];
}

/** A compact stand-in for a file. A source file that declares nothing is shown by its head and tail, like any other. */
export function outlineOf(path: string, bytes: Uint8Array): Outline {
  if (detectEncoding(bytes) === 'binary') return { path, shows: 'nothing', lineCount: 0, imports: [], lines: [] };
  const text = decodeText(bytes);
  const lines = new Lines(text);
  const extension = /^#!.{0,80}\bpython/.test(text) ? '.py' : /^#!.{0,80}\bnode\b/.test(text) ? '.js' : '';
  const language = LANGUAGES.find(({ extensions }) => extensions.includes(extname(path).toLowerCase() || extension));
  const outline: Outline = {
    path,
    language: language?.name,
    shows: 'ends',
    lineCount: lines.count,
    imports: [],
    lines: [],
  };
  if (language?.syntax) {
    const code = new Code(text, language.syntax);
    const { imports, declarations } = language.grammar ? outlineBraces(code, language.grammar) : outlinePython(code);
    outline.imports = [...new Set(imports)].map((name) => clipped(maskSecrets(name)));
    outline.lines = signatureLines(code, declarations, lines);
  } else if (language) {
    outline.lines = headingLines(text, lines);
  }
  if (outline.lines.length === 0) return { ...outline, lines: headAndTail(text) };
  return { ...outline, shows: language?.syntax ? 'signatures' : 'headings' };
}
