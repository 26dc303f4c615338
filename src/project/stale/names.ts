import type { Block } from '../../markdown/document';
import { codeSpans } from '../../markdown/inline';
import { cached, groupBy } from '../../text/collections';
import type { Range } from '../../text/ranges';
import { type Change, type ChangeLog, History } from '../../workspace/git/history';
import { join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';
import { isText } from '../cited/documents';
import { readAside } from '../markdown-files';
import { originsIn } from './first-mentions';
import { type Age, agesOf } from './losses';

export interface CitedName extends Range {
  name: string;
  block: Block;
}

/** A name that a file cites, that the source declared, and that no file has now. */
export interface DeadName {
  file: SourceFile;
  cited: CitedName;
  /** The change before which the source last had it. */
  change: Change;
  age: Age;
}

const MOST_NAMES = 1000;
const MOST_RECENT_BLOBS = 100;
const MOST_BLOBS = 3000;
const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|go|rs|java|kts?|scala|swift|[ch](?:pp)?|cc|cs|php|exs?|dart|lua|zig|sh)$/;
const NOT_THE_PRODUCT =
  /(?:^|\/)(?:node_modules|vendor|third[_-]party|dist|build|\.\w+|examples?|fixtures?)\/|\.min\.js$|\.d\.ts$/;
/** `name`, `name()`, `Type.method(a)`, `mod::name`, `<Component />`, `@decorator`. */
const REFERENCE = /^[<@$]?((?:[A-Za-z_]\w*(?:\.|::|#|->))*[A-Za-z_]\w*)(\(.*\)|<.*>| ?\/?>)?$/;

function namesIn({ text }: SourceFile, block: Block): CitedName[] {
  return codeSpans(text, block).flatMap(({ inner }) => {
    const written = text.slice(inner.start, Math.min(inner.end, inner.start + 200));
    const [, chain, call] = REFERENCE.exec(written) ?? [];
    if (chain === undefined || (!call && /\.[a-z]{1,6}$/.test(chain))) return [];
    return [...chain.matchAll(/\w+/g)].flatMap(({ 0: name, index }) => {
      const isLast = index + name.length === chain.length;
      // One plain word is as often English, a value or a key.
      const isCoined =
        /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]|[A-Z]{2}[a-z]{2}/.test(name) ||
        /^[A-Z][a-z]{3}/.test(name) ||
        (isLast && !!call);
      const start = inner.start + written.indexOf(chain) + index;
      return isCoined && name.length >= 4 ? { name, block, start, end: start + name.length } : [];
    });
  });
}

function findCitedNames(file: SourceFile): CitedName[] {
  return file.markdown.allBlocks.filter(isText).flatMap((block) => namesIn(file, block));
}

export function citedNames(file: SourceFile): CitedName[] {
  return file.memo(findCitedNames);
}

const anyOf = (names: readonly string[]) => new RegExp(`\\b(?:${names.join('|')})\\b`, 'g');

/** By name, a file that had it at the last search. Reading that one file spares the next search. */
const witnesses = () => new Map<string, string>();

const namesFound = () => new Map<string, boolean>();

function holds(workspace: Workspace, path: string, name: string): boolean {
  const file = readAside(workspace, join(workspace.root, path));
  return !!file && cached(file.memo(namesFound), name, () => anyOf([name]).test(file.text));
}

/** A library's name that the source merely called is still right when the calls have gone. */
function declares(text: string, name: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - 120), at).replace(/^.*\n/s, '');
  const after = text.slice(at + name.length, at + name.length + 300);
  if (
    /^\s*(?:\/\/|#(?!define)|\*|import\b|from\b|use\b)/.test(before) ||
    /^\s*=\s*(?:require|await import)\(/.test(after)
  )
    return false;
  // A method that overrides another is that one's name, wherever it is declared.
  if (/@Override\s[^;{}]*$|\boverride\b[^;{}\n]*$/.test(text.slice(Math.max(0, at - 120), at))) return false;
  return (
    /\b(?:function\*?|class|interface|type|enum|struct|trait|record|object|module|defp?|fn|fun|func(?: \([^)]*\))?|define|macro_rules!) +(?:self\.)?$/.test(
      before,
    ) ||
    /^(?:export |pub(?:\(\w+\))? |\s*(?:public|private|internal|protected) )?(?:\w+ )?(?:const|let|var|val|static) +$/.test(
      before,
    ) ||
    (before === '' && /^ *(?::[^=\n]+)?=[^=]/.test(after)) ||
    (/^\s*(?:[\w<>[\],*&:?]+ +[*&]?)*$/.test(before) &&
      !/\b(?:return|new|await|if|else|match|switch|for|while)\b/.test(before) &&
      /^(?:<[^>\n]*>)?\([^()'"`]*\)[^\n;=()]{0,80}\s*\{/.test(after)) ||
    (/(?:\benv(?:iron)?(?:\.get\(|::var\(|\.|\[|\()|getenv\()["']?$/i.test(before) && name === name.toUpperCase())
  );
}

export function declaresName(source: string, name: string): boolean {
  return [...source.matchAll(anyOf([name]))].some(({ index }) => declares(source, name, index));
}

function changesToSource({ changes }: ChangeLog): Change[] {
  return changes.filter(({ kind, path }) => kind !== 'added' && SOURCE.test(path) && !NOT_THE_PRODUCT.test(path));
}

/** The old versions of source files to look in: as they were when a name was first cited, then the latest ones. */
function versionsToRead(history: History, cited: readonly { file: SourceFile; name: string }[]): Change[] {
  const { log } = history;
  const originOf = originsIn(
    history,
    cited.map(({ file }) => file),
  );
  const ages = cited.map(({ file, name }) => {
    const { edit } = originOf(file, name);
    return edit ? log.ageOf(edit.step) : Number.MAX_SAFE_INTEGER;
  });
  const changes = log.memo(changesToSource);
  // Walking back in time, the last change that is met for a path holds the file as it was at that moment.
  const stops = new Set(ages);
  const pending = new Map<string, Change>();
  // The newest step may be a whole pull request, of which no file may be missed.
  const recent = Math.max(
    MOST_RECENT_BLOBS,
    changes.findIndex(({ step }) => step !== changes[0]?.step),
  );
  const versions = new Set(changes.slice(0, recent));
  const keep = () => {
    for (const change of pending.values()) versions.add(change);
    pending.clear();
  };
  const oldest = Math.max(...stops);
  let age = 0;
  for (const change of changes) {
    for (const next = log.ageOf(change.step); age < next; age++) if (stops.has(age)) keep();
    if (age > oldest) break;
    pending.set(change.path, change);
  }
  keep();
  // What is read is bounded, so after the latest changes each file gets a turn before any gets another, oldest version first.
  const [latest, older] = [[...versions].slice(0, recent), [...versions].slice(recent).reverse()];
  const turns = [...groupBy(older, ({ path }) => path).values()].flatMap((own) =>
    own.map((change, turn) => ({ change, turn })),
  );
  return [...latest, ...turns.sort((a, b) => a.turn - b.turn).map(({ change }) => change)].slice(0, MOST_BLOBS);
}

/** By name, the newest change before which the source declared it; null if there is none. */
const declarations = () => new Map<string, Change | null>();

function findDeclarations(history: History, cited: readonly { file: SourceFile; name: string }[]): Map<string, Change> {
  const { log } = history;
  const pattern = anyOf([...new Set(cited.map(({ name }) => name))]);
  const versions = versionsToRead(history, cited);
  const texts = history.textsOf(versions.map(({ blob }) => blob));
  const found = new Map<string, Change>();
  for (const change of versions.sort((a, b) => log.ageOf(a.step) - log.ageOf(b.step))) {
    const text = texts.get(change.blob) ?? '';
    for (const { 0: name, index } of text.matchAll(pattern))
      if (!found.has(name) && declares(text, name, index)) found.set(name, change);
  }
  return found;
}

function absentNames(workspace: Workspace, history: History, unseen: string[]): Set<string> {
  const places = unseen.length === 0 ? new Map<string, string>() : history.search(unseen);
  if (!places) {
    history.admitLack();
    return new Set();
  }
  for (const [name, path] of places) workspace.lastingMemo(witnesses).set(name, path);
  // A component or a module is often called by the name of its file.
  const stems = unseen.length > places.size ? workspace.tree.memo(stemsOf) : undefined;
  return new Set(unseen.filter((name) => !places.has(name) && !stems?.has(name)));
}

function stemsOf({ files, folders }: Workspace['tree']): Set<string> {
  return new Set([...files, ...folders].map((path) => path.slice(path.lastIndexOf('/') + 1).replace(/\..*/, '')));
}

/** By a name that history does not know, whether the source lacks it. */
const searchedInVain = () => new Map<string, boolean>();

function findDeadNames(workspace: Workspace, files: readonly SourceFile[]): DeadName[] {
  const history = History.of(workspace, 'names');
  const citations = files.flatMap((file) => citedNames(file).map((cited) => ({ file, cited, name: cited.name })));
  const names = [...new Set(citations.map(({ name }) => name))].slice(0, MOST_NAMES);
  if (names.length === 0) return [];
  // History comes first: it stays in memory, and rules out most names without a search of the whole source.
  const known = history.log.memo(declarations);
  const unread = citations.filter(({ name }) => !known.has(name) && names.includes(name));
  const found = unread.length > 0 ? findDeclarations(history, unread) : undefined;
  for (const { name } of unread) known.set(name, found?.get(name) ?? null);
  const moved = names.filter((name) => {
    const path = known.get(name)?.path;
    return (
      path && ![path, workspace.lastingMemo(witnesses).get(name) ?? path].some((own) => holds(workspace, own, name))
    );
  });
  const absent = absentNames(workspace, history, moved);
  if (history.isLacking)
    admitLack(
      workspace,
      history,
      names.filter((name) => !known.get(name)),
    );
  const losses = citations.flatMap(({ file, cited, name }) => {
    const change = absent.has(name) ? known.get(name) : undefined;
    return change ? { file, cited, change, step: change.step } : [];
  });
  return [...agesOf(history, losses)].map(([{ file, cited, change }, age]) => ({ file, cited, change, age }));
}

/** Missing history matters only for a name that the source lacks. */
function admitLack(workspace: Workspace, history: History, names: string[]): void {
  const known = workspace.tree.memo(searchedInVain);
  if (!names.some((name) => known.get(name))) {
    const unread = names.filter((name) => !known.has(name));
    const absent = absentNames(workspace, history, unread);
    for (const name of unread) known.set(name, absent.has(name));
  }
  if (names.some((name) => known.get(name))) history.admitLack();
}

const deadByFile = () => new WeakMap<SourceFile, DeadName[]>();

/** The dead names of some files. They are asked for together so that the source is searched once. */
export function deadNamesIn(workspace: Workspace, files: readonly SourceFile[]): DeadName[] {
  const known = workspace.memo(deadByFile);
  const unread = files.filter((file) => !known.has(file));
  for (const file of unread) known.set(file, []);
  for (const dead of findDeadNames(workspace, unread)) known.get(dead.file)?.push(dead);
  return files.flatMap((file) => known.get(file) ?? []);
}
