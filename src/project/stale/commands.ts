import { groupBy } from '../../text/collections';
import type { Range } from '../../text/ranges';
import { closest } from '../../text/suggest';
import { type Change, History } from '../../workspace/git/history';
import { basename, dirname, foldersUp, isInside, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';
import { isInRecord } from '../cited/absence';
import { type CitedCommand, invocationsOf, type Word } from '../cited/commands';
import { homeFolders, listAround, surroundingsOf } from '../cited/documents';
import { deniesCommand, isPlaceholder, sentenceAround } from '../cited/look-alikes';
import { callsOf, type ScriptCall, scriptFileOf } from '../cited/script-calls';
import { Repository } from '../repository';
import {
  allManifests,
  defines,
  isListedAnywhere,
  MANIFEST_NAMES,
  type Manifest,
  manifestIn,
  type ScriptRunner,
  targetsIn,
} from '../scripts';
import { agesOf, whenOf } from './losses';
import { describeDeadPath, type Wording } from './path-wording';
import { deadPathsIn } from './paths';

export interface DeadCommand extends Wording {
  file: SourceFile;
  word: Word;
  isProved: boolean;
  /** True when history had it. */
  wasReal?: boolean;
  /** True when today's manifests and the words alone show it. */
  isEvident: boolean;
}

/** A call of a target that the manifests in reach do not define. */
interface Miss {
  file: SourceFile;
  command: CitedCommand;
  call: ScriptCall;
  /** Where a manifest would be in reach, nearest first; relative to the repository. */
  paths: string[];
  nearest?: Manifest;
  isEvident: boolean;
  hasNeighbours?: boolean;
}

const NOUNS: Record<ScriptRunner, string> = { package: 'script', make: 'target', just: 'recipe', task: 'task' };
const MOST_SUGGESTIONS = 300;
const MOST_VERSIONS = 150;
const REMEDY = 'Correct the command, or remove it.';

/** The folder that a command runs in; undefined when it leaves the repository or leads to nothing that is checked in. */
function workingFolder(workspace: Workspace, file: SourceFile, steps: (string | undefined)[]): string | undefined {
  const way = steps.filter((step) => step !== undefined);
  if (way.some((step) => /^[/~-]|[$<{]/.test(step))) return undefined;
  return homeFolders(workspace, file)
    .map((home) => join(home, ...way))
    .find((folder) => isInside(workspace.root, folder) && workspace.isFolder(folder));
}

function selectedBy(workspace: Workspace, { filter }: ScriptCall): Manifest[] | undefined {
  if (!filter || !/^[\w@.][\w@./-]*\w$/.test(filter.text) || isPlaceholder(filter.text)) return undefined;
  return allManifests(workspace, 'package').filter(
    ({ name = '', file }) =>
      [name, basename(name), basename(dirname(file.real))].includes(filter.text) ||
      isInside(join(workspace.root, filter.text), file.real),
  );
}

function isDenied(file: SourceFile, { words, block, comment }: CitedCommand): boolean {
  const whole = { start: words[0]?.start ?? block.start, end: words.at(-1)?.end ?? block.end };
  const sentence = block.type === 'code' ? ([comment, ''] as const) : sentenceAround(file.text, whole, block);
  return deniesCommand(sentence, surroundingsOf(file, block)) || isInRecord(file, block);
}

/** The text in which a command's folder may be named. */
function settingOf(file: SourceFile, { block }: CitedCommand): string {
  const { leads, headings } = surroundingsOf(file, block);
  return [block, ...leads, ...headings].map(({ content }) => content).join('\n');
}

/** 'defined' when it works, undefined when nothing can be said. */
function checkCall(
  workspace: Workspace,
  file: SourceFile,
  command: CitedCommand,
  call: ScriptCall,
): Miss | 'defined' | undefined {
  const { runner, target, filter } = call;
  const selected = selectedBy(workspace, call);
  const folder = workingFolder(workspace, file, [command.folder, call.folder]);
  if (folder === undefined || selected?.length === 0) return undefined;
  const isPlaced = selected !== undefined || (!filter && (call.folder !== undefined || command.isFolderSure));
  // make alone does not look for its file in the folders above.
  const folders =
    selected?.map((own) => dirname(own.file.real)) ??
    (isPlaced && runner === 'make' ? [folder] : foldersUp(folder, workspace.root));
  const reachable = folders.flatMap((own) => manifestIn(workspace, own, runner) ?? []);
  const [nearest] = reachable;
  if ((isPlaced && !selected ? reachable.slice(0, 1) : reachable).some((own) => defines(own, target.text)))
    return 'defined';
  if (filter && !selected && isListedAnywhere(workspace, runner, target.text)) return 'defined';
  const isOfNamedPackage = (own: Manifest) =>
    own.targets.has(target.text) && settingOf(file, command).includes(`${basename(dirname(own.file.real))}/`);
  if (!isPlaced && allManifests(workspace, runner).some(isOfNamedPackage)) return 'defined';
  // A folder with one package speaks of that package, wherever in it that lies.
  const below = isPlaced
    ? []
    : allManifests(workspace, runner).filter((own) => isInside(dirname(file.real), own.file.real));
  if (below.length === 1 && below[0]?.targets.has(target.text)) return 'defined';
  // Without a `cd`, the prose may still mean another folder.
  const isEvident =
    !!nearest &&
    call.isSure &&
    (isPlaced || !isListedAnywhere(workspace, runner, target.text)) &&
    !isDenied(file, command);
  const paths = folders.flatMap((own) =>
    MANIFEST_NAMES[runner].map((name) => relative(workspace.root, join(own, name))),
  );
  return { file, command, call, paths, nearest, isEvident };
}

function missesIn(workspace: Workspace, file: SourceFile): Miss[] {
  const checked = invocationsOf(file).flatMap((command) =>
    callsOf(command.words).map((call) => ({ command, call, result: checkCall(workspace, file, command, call) })),
  );
  return [...groupBy(checked, ({ command }) => listAround(command.block) ?? command.block).values()].flatMap((list) => {
    const misses = list.flatMap(({ result }) => (typeof result === 'object' ? result : []));
    const count = (items: { call: ScriptCall }[]) => new Set(items.map(({ call }) => call.target.text)).size;
    // Running prose may turn to another project from one command to the next.
    const hasNeighbours =
      list.every(({ command: { block } }) => block.type === 'code' || listAround(block)) &&
      count(list.filter(({ result }) => result === 'defined')) >= count(misses.filter(({ isEvident }) => isEvident));
    return misses.map((miss) => ({ ...miss, hasNeighbours }));
  });
}

const targetLists = () => new Map<string, Set<string>>();

/** For each miss, the newest change before which a manifest in reach listed the target. */
function removalsOf(workspace: Workspace, history: History, misses: Miss[]): Map<Miss, Change> {
  const versionsOf = ({ paths }: Miss) =>
    paths.flatMap((path) =>
      history.log
        .changesTo(path)
        .filter(({ kind }) => kind !== 'added')
        .slice(0, MOST_VERSIONS),
    );
  const texts = history.textsOf(misses.flatMap(versionsOf).map(({ blob }) => blob));
  const lists = workspace.lastingMemo(targetLists);
  const removals = new Map<Miss, Change>();
  for (const miss of misses) {
    const { runner, target } = miss.call;
    const removal = versionsOf(miss).find(({ path, blob }) => {
      const text = texts.get(blob);
      if (!text?.includes(target.text)) return false;
      if (!lists.has(blob)) lists.set(blob, targetsIn(workspace, runner, path, text));
      return lists.get(blob)?.has(target.text);
    });
    if (removal) removals.set(miss, removal);
  }
  return removals;
}

/** Yarn, pnpm and Bun run a dependency's program where no script has its name. */
function mayBeProgram({ call, nearest }: Miss): boolean {
  return (
    !call.isSure &&
    !!nearest &&
    new RegExp(`"[^"\\n]*\\b${call.target.text.replaceAll('.', '\\.')}\\b[^"\\n]*"\\s*:\\s*"[\\^~\\dwc]`).test(
      nearest.file.text,
    )
  );
}

function deadTargets(workspace: Workspace, files: readonly SourceFile[]): DeadCommand[] {
  const history = History.of(workspace, 'commands');
  const misses = files.flatMap((file) => missesIn(workspace, file)).filter((miss) => !mayBeProgram(miss));
  const losses = [...removalsOf(workspace, history, misses)].map(([miss, change]) => {
    const cited = { ...miss.call.target, block: miss.command.block };
    return { miss, change, file: miss.file, cited, step: change.step };
  });
  const pasts = new Map([...agesOf(history, losses)].map(([{ miss, change }, age]) => [miss, { change, age }]));
  return misses.flatMap((miss) => {
    const { file, call, nearest, isEvident, hasNeighbours } = miss;
    const { runner, target } = call;
    const past = pasts.get(miss);
    // The script may have moved into a package, which a line that has changed since may mean.
    const isHistory = past?.age === 'line' || (isEvident && (past?.age === 'mention' || past?.age === 'later'));
    if (!isHistory && (!isEvident || past)) return [];
    const similar = closest(target.text, [...(nearest?.targets ?? [])].slice(0, MOST_SUGGESTIONS));
    const isProved = isHistory || !!hasNeighbours || similar?.toLowerCase() === target.text.toLowerCase();
    if (!isProved) history.admitLack();
    const message = past
      ? `The ${NOUNS[runner]} "${target.text}" was removed from ${past.change.path} ${whenOf(past.change.step)}`
      : `${nearest?.file.path} has no ${NOUNS[runner]} "${target.text}"`;
    const sharedCause =
      past && !workspace.exists(join(workspace.root, past.change.path))
        ? `${past.change.path} no longer exists`
        : undefined;
    return {
      file,
      word: target,
      isProved,
      wasReal: isHistory,
      isEvident,
      message,
      sharedCause,
      lostIn: past?.change.step,
      help: similar ? `Did you mean "${similar}"?` : REMEDY,
    };
  });
}

function deadFilters(workspace: Workspace, file: SourceFile): DeadCommand[] {
  const calls = invocationsOf(file).flatMap((command) => callsOf(command.words).map((call) => ({ command, call })));
  return calls.flatMap(({ command, call }) => {
    const word = call.filter;
    if (!word || selectedBy(workspace, call)?.length !== 0 || isDenied(file, command)) return [];
    if (allManifests(workspace, 'package').length < 2 || /(?:^|\/)(?:package|pkg|app|workspace)$/.test(word.text))
      return [];
    const isProved = calls.some(
      (other) => other.command.block === command.block && selectedBy(workspace, other.call)?.length,
    );
    return {
      file,
      word,
      isProved,
      isEvident: true,
      message: `No package is called "${word.text}"`,
      help: 'Correct the filter, or remove the command.',
    };
  });
}

/** A code span that holds a path alone is no command. */
function scriptsIn(file: SourceFile): { command: CitedCommand; word: Word }[] {
  return invocationsOf(file).flatMap((command) => {
    const word = command.block.type === 'code' || command.words.length > 1 ? scriptFileOf(command.words) : undefined;
    return word ? { command, word } : [];
  });
}

export function startsScriptAt(file: SourceFile, { start }: Range): boolean {
  return file.memo(scriptsIn).some(({ word }) => word.start === start);
}

function isEvidentlyMissing(workspace: Workspace, file: SourceFile, command: CitedCommand, path: string): boolean {
  const repository = Repository.of(workspace);
  const folder = workingFolder(workspace, file, [command.folder]);
  if (folder === undefined || repository.endingWith(path).length > 0 || isDenied(file, command)) return false;
  const places = [folder, ...homeFolders(workspace, file)].map((base) => join(base, path));
  if (places.some((place) => repository.has(place) || repository.mayAppear(place))) return false;
  // In a folder that the repository lacks, it is more often a sample than a script that has gone.
  return places.some((place) => workspace.isFolder(dirname(place)));
}

function deadScripts(workspace: Workspace, file: SourceFile): DeadCommand[] {
  return file.memo(scriptsIn).flatMap(({ command, word }) => {
    const path = word.text.replace(/^\.\//, '');
    const isEvident = isEvidentlyMissing(workspace, file, command, path);
    const dead = deadPathsIn(workspace, [file]).find(({ cited }) => cited.start === word.start);
    if (dead?.past && (dead.proof || isEvident))
      return { file, word, isProved: true, wasReal: true, isEvident, ...describeDeadPath(workspace, dead) };
    return isEvident
      ? { file, word, isProved: false, isEvident, message: `The script ${path} does not exist`, help: REMEDY }
      : [];
  });
}

const deadByFile = () => new WeakMap<SourceFile, DeadCommand[]>();

/** The commands in some files that cannot work. They are asked for together so that history is read in batches. */
export function deadCommandsIn(workspace: Workspace, files: readonly SourceFile[]): DeadCommand[] {
  const known = workspace.memo(deadByFile);
  const unread = files.filter((file) => !known.has(file));
  for (const file of unread) known.set(file, [...deadFilters(workspace, file), ...deadScripts(workspace, file)]);
  for (const dead of deadTargets(workspace, unread)) known.get(dead.file)?.push(dead);
  return files.flatMap((file) => known.get(file) ?? []);
}
