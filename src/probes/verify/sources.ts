import { agentFiles } from '../../audit/run/unread-files';
import type { Context } from '../../harnesses/context';
import { cached } from '../../text/collections';
import { basename, childOf, dirname } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';
import { comparedLines } from './lines';

/** A file that a line of the request may have come from. */
export interface TextSource {
  file: SourceFile;
  /** Whether some agent has a use for it. Any other file may merely quote the agent's own words. */
  isAgents: boolean;
  /** What a listing would call it. */
  names: string[];
}

const DOCUMENT = /\.(?:md|mdc|mdx|markdown|txt|rst)$/i;
const PHRASE_WORDS = 6;
const FEWEST_LETTERS = 4;
const LISTED_NAME = /^(?:- (?:\*\*)?|<name>)(?:[\w-]+:)*([\w.-]+)(?:$|[:<*]| \(| ->)|^([\w.-]+): \{$/;
const ENTITY = /&(?:lt|gt|amp|quot|apos|#\d+);/g;

function phrasesOf(line: string): string[] {
  const words = line.replace(ENTITY, ' ').match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.slice(PHRASE_WORDS - 1).map((_, start) => words.slice(start, start + PHRASE_WORDS).join(' '));
}

/** The name in a line that has the form of an entry in a listing of skills or subagents. */
export function listedName(line: string): string | undefined {
  return LISTED_NAME.exec(line)?.slice(1).find(Boolean);
}

function namesOf({ real, text }: SourceFile): string[] {
  const stated = /^name\s*[:=]\s*["']?([\w.-]+)/m.exec(text.slice(0, 2000))?.[1];
  const own = basename(real) === 'SKILL.md' ? basename(dirname(real)) : basename(real).replace(/\..*/, '');
  return [own, stated ?? ''].filter(Boolean);
}

/** The files of the copy that could have been sent: those that the prediction met first, then every other document. */
export function textSourcesIn(workspace: Workspace, context: Context): TextSource[] {
  const sources = new Map<string, TextSource>();
  const add = (file: SourceFile | undefined, isAgents: boolean) => {
    if (file?.text) cached(sources, file.real, () => ({ file, isAgents, names: isAgents ? namesOf(file) : [] }));
  };
  const read = (path: string) => workspace.read(childOf(workspace.root, path));
  for (const { file } of context.entries) add(file && workspace.read(file.real), true);
  for (const { path } of agentFiles(workspace)) add(read(path), true);
  for (const path of workspace.tree.files) if (DOCUMENT.test(path)) add(read(path), false);
  return [...sources.values()];
}

/** Finds the file that each line came from: by the whole line, by a phrase in it, or by the name that it lists. */
export function attribute(lines: readonly string[], sources: readonly TextSource[]): (TextSource | undefined)[] {
  const unquoted = lines.map((line) => line.replace(/^> /, ''));
  const isTelling = (line: string) => line.replace(/\P{L}/gu, '').length >= FEWEST_LETTERS;
  const clues = unquoted.map((line) =>
    isTelling(line) ? [`line ${line}`, `name ${listedName(line) ?? ''}`, ...phrasesOf(line)] : [],
  );
  const wanted = new Set(clues.flat());

  // Where several files hold a clue, the one that holds the most of them is the likely source.
  const holdings = sources.map((source) => {
    const { file, isAgents, names } = source;
    const own = comparedLines(file.text).map((line) => `line ${line.replace(/^> /, '')}`);
    const more = isAgents ? [...names.map((name) => `name ${name}`), ...phrasesOf(file.text)] : [];
    return { source, held: new Set([...own, ...more].filter((clue) => wanted.has(clue))) };
  });
  const holders = new Map<string, TextSource>();
  for (const { source, held } of holdings.toSorted((a, b) => b.held.size - a.held.size)) {
    for (const clue of held) cached(holders, clue, () => source);
  }
  return clues.map((own) => own.map((clue) => holders.get(clue)).find(Boolean));
}
