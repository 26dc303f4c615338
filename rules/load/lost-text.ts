import type { Context } from '../../src/harnesses/context';
import type { AgentInProject } from '../../src/harnesses/harness';
import { sum, uniqueBy } from '../../src/text/collections';
import type { Range } from '../../src/text/ranges';
import { childOf, dirname, resolveFrom } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Workspace } from '../../src/workspace/workspace';
import { type Earlier, type ReachedText, reachedTexts } from '../earlier';

/** Text that an agent got from `from`, and that now lies out of its reach in `file`. */
export interface Loss {
  from: string;
  file: SourceFile;
  /** The first lost line. */
  range: Range;
  text: string;
  isMostOfFile: boolean;
}

/** In characters. Less than this, and less than a quarter of its file, may be equal by chance. */
const LEAST_LOST = 160;
const LARGEST_SEARCHED = 512 * 1024;
const POINTER_STEPS = 2;
const DOCUMENT = /\.(?:mdx?|mdc|markdown|rst|txt)$/i;

function essenceOf(line: string): string {
  return line
    .trim()
    .replace(/^#+ /, '')
    .replace(/\]\([^()]*\)/g, ']')
    .replace(/\s+/g, ' ');
}

/** The lines that hold words, as they stay through a move: without indent, heading level and link targets. */
function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map(essenceOf)
    .filter((line) => /\p{L}/u.test(line));
}

function weightOf(lines: readonly string[]): number {
  return sum(lines.map(({ length }) => length));
}

function readSmall(workspace: Workspace, path: string): SourceFile | undefined {
  const location = workspace.locate(path);
  const file = location.type === 'file' && location.size <= LARGEST_SEARCHED ? workspace.read(path) : undefined;
  return file?.isLegible ? file : undefined;
}

/** The documents that a text names. A folder stands for its files only in a new line, since tours name every folder. */
function pointedTo(workspace: Workspace, { path, text }: ReachedText, oldLines: ReadonlySet<string>): SourceFile[] {
  const bases = [dirname(childOf(workspace.root, path)), workspace.root];
  return text.split('\n').flatMap((line) =>
    (line.match(/[\p{L}\p{N}_./%-]+/gu) ?? [])
      .map((word) => word.replace(/\.+$/, '').replaceAll('%20', ' '))
      .filter((word) => DOCUMENT.test(word) || (/\w\/./.test(`${word} `) && !oldLines.has(essenceOf(line))))
      .flatMap((word) => bases.map((base) => resolveFrom(base, word.replace(/^\//, ''))))
      .flatMap((named) => [named, ...workspace.list(named, false).map(({ name }) => childOf(named, name))])
      .flatMap((named) => (DOCUMENT.test(named) && readSmall(workspace, named)) || []),
  );
}

function linesBehindPointers(workspace: Workspace, reached: ReachedText[], oldLines: ReadonlySet<string>): string[] {
  const found = new Set<SourceFile>();
  const known = new Set(reached.map(({ path }) => path));
  for (let step = 0, texts = reached; step < POINTER_STEPS; step++) {
    const files = uniqueBy(
      texts.flatMap((text) => pointedTo(workspace, text, oldLines)),
      (file) => file,
    ).filter((file) => !found.has(file) && !known.has(file.path));
    for (const file of files) found.add(file);
    texts = files;
  }
  return [...found].flatMap(({ text }) => linesOf(text));
}

function commentedOut({ entries }: Context): string[] {
  return entries
    .filter(({ kind }) => kind === 'stripped')
    .flatMap(({ text }) => linesOf(text.replace(/<!--|-->/g, '')));
}

function lossIn(
  file: SourceFile,
  own: readonly string[],
  from: ReachedText,
  isLost: (line: string) => boolean,
): Loss | undefined {
  const source = linesOf(from.text);
  const inSource = new Set(source);
  const lost = own.filter((line) => inSource.has(line) && isLost(line));
  if (lost.length === 0 || weightOf(lost) < Math.min(LEAST_LOST, weightOf(source) / 4)) return undefined;
  const first = file.text.split('\n').findIndex((line) => essenceOf(line) === lost[0]);
  const shared = file.path === from.path ? lost : own.filter((line) => inSource.has(line));
  return {
    from: from.path,
    file,
    range: file.lineAround(file.lines.startOf(first + 1)),
    text: lost.join('\n'),
    isMostOfFile: weightOf(shared) >= weightOf(own) / 2,
  };
}

/** Follows lines, not files, so that a rename, a split and a cut are all seen, and a move within reach is not. */
export function findLosses(agent: AgentInProject, earlier: Earlier): Loss[] {
  const { workspace, context } = agent;
  const reached = reachedTexts(agent);
  const unchanged = new Set(reached.map(({ text }) => text));
  const before = earlier.reachedBy(agent);
  const edited = before.filter(({ text }) => !unchanged.has(text));
  if (edited.length === 0) return [];

  const kept = new Set([...reached.flatMap(({ text }) => linesOf(text)), ...commentedOut(context)]);
  const sources = edited.filter(({ text }) => linesOf(text).some((line) => !kept.has(line)));
  if (sources.length === 0) return [];
  const oldLines = new Set(before.flatMap(({ text }) => linesOf(text)));
  for (const line of linesBehindPointers(workspace, reached, oldLines)) kept.add(line);

  const sourcesByLine = new Map(
    sources.flatMap((source) => linesOf(source.text).map((line) => [line, source] as const)),
  );
  const files = [...sources.map(({ path }) => path), ...earlier.changed].flatMap(
    (path) => readSmall(workspace, childOf(workspace.root, path)) ?? [],
  );
  return [...new Set(files)].flatMap((file) => {
    const own = linesOf(file.text);
    const itself = sources.find(({ path }) => path === file.path);
    const origins = new Set(
      itself ? [itself] : own.flatMap((line) => (kept.has(line) ? [] : (sourcesByLine.get(line) ?? []))),
    );
    if (origins.size === 0) return [];
    // A copy that was there before is not where the text went.
    const wasThere = new Set(itself ? [] : linesOf(earlier.textOf(file.path)));
    const losses = [...origins].flatMap(
      (from) => lossIn(file, own, from, (line) => !kept.has(line) && !wasThere.has(line)) ?? [],
    );
    const [largest] = losses.sort((a, b) => b.text.length - a.text.length);
    return largest && (itself || largest.isMostOfFile || DOCUMENT.test(file.path)) ? largest : [];
  });
}
