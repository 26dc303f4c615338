import { cached, groupBy } from '../../../text/collections';
import { listOf } from '../../../text/words';
import { basename, childOf, dirname, extname } from '../../paths';
import type { Workspace } from '../../workspace';
import { readGitHead } from '../head';
import type { Change, Step } from './changes';
import { ChangeLog } from './log';
import { type Answer, HistoryReader } from './reader';

export type { Change, ChangeLog, Step };

/** What history is asked about, as the report names it. */
export type Doubt = 'paths' | 'commands' | 'names' | 'versions';

export interface Rename {
  to: string;
  /** False when git may have paired two unrelated files. */
  isSure: boolean;
}

/** Prose repeats a dead name, so it shows nothing about the source. */
const PROSE = [
  '*.md',
  '*.mdx',
  '*.mdc',
  '*.rst',
  '*.adoc',
  '*.cursorrules',
  '*.clinerules',
  '*.windsurfrules',
  '*changelog*',
];
const NO_REPOSITORY = 'this is not a git repository';
const SURE_LIKENESS = 60;
const EMPTY_BLOB = /^(?:e69de29bb2d1|473a0f4c3be8)/;

const readers = () => new Map<string, HistoryReader>();
/** They hold the uncommitted changes too, so they last only until a file comes or goes. */
const logs = () => new Map<string, Answer<ChangeLog>>();
const renameLists = () => new WeakMap<Step, Answer<Change[]>>();
/** By the files searched and by word, a file that has it. */
const searches = () => new Map<string, Map<string, string | undefined>>();
const lacks = () => new Map<string, Set<Doubt>>();
const histories = () => new Map<Doubt, History>();

function readerOf(workspace: Workspace): HistoryReader {
  return cached(workspace.lastingMemo(readers), workspace.root, () => new HistoryReader(workspace.root));
}

/** A revision's files have no `.git` among them. */
function isRepository(workspace: Workspace): boolean {
  return workspace.revisions.at !== undefined || workspace.exists(childOf(workspace.root, '.git'));
}

function tipOf({ root, revisions }: Workspace): string | null {
  return revisions.at ?? readGitHead(root).commit;
}

function readLog(workspace: Workspace): Answer<ChangeLog> {
  const { revisions } = workspace;
  if (!isRepository(workspace)) return { value: new ChangeLog([]), lack: NO_REPOSITORY };
  const { at, base } = revisions;
  const tip = workspace.memo(tipOf);
  // Before the first commit there is no history to lack.
  if (tip === null) return { value: new ChangeLog([]) };
  return cached(workspace.tree.memo(logs), `${at} ${tip} ${base}`, () => {
    const reader = readerOf(workspace);
    const committed = reader.log(tip);
    const isInLog = base === tip || committed.value.some(({ step }) => step.before === base);
    const parts = [
      ...(at ? [] : [reader.changesIn({ before: tip, isOneCommit: false })]),
      committed,
      ...(base && !isInLog ? [reader.changesIn({ before: base, after: at, isOneCommit: false })] : []),
    ];
    return { value: new ChangeLog(parts.flatMap(({ value }) => value)), lack: parts.find(({ lack }) => lack)?.lack };
  });
}

/**
 * What the repository once held: in its uncommitted changes, its commits, and the base of a comparison.
 * Git starts at the first question. When an answer may be incomplete, `admitLack` puts the reason in the report.
 */
export class History {
  private lack: string | undefined;

  private constructor(
    private readonly workspace: Workspace,
    private readonly doubt: Doubt,
  ) {}

  static of(workspace: Workspace, doubt: Doubt): History {
    return cached(workspace.memo(histories), doubt, () => new History(workspace, doubt));
  }

  get log(): ChangeLog {
    return this.take(readLog(this.workspace));
  }

  /** Whether some of history is out of reach. */
  get isLacking(): boolean {
    return (this.lack ?? readLog(this.workspace).lack) !== undefined;
  }

  /** By deleted file, what git says it was renamed to. */
  renamesOf(deletions: readonly Change[]): Map<Change, Rename> {
    const known = this.workspace.tree.memo(renameLists);
    const byStep = groupBy(deletions, ({ step }) => step);
    const unread = [...byStep.keys()].filter((step) => !known.has(step));
    for (const [step, answer] of readerOf(this.workspace).renamesIn(unread)) known.set(step, answer);
    const renames = new Map<Change, Rename>();
    for (const [step, own] of byStep) {
      const gone = this.take(known.get(step) as Answer<Change[]>).filter(({ kind }) => kind === 'deleted');
      const [byPath, byBlob] = [groupBy(gone, ({ path }) => path), groupBy(gone, ({ blob }) => blob)];
      for (const deletion of own) {
        const { renamedTo: to, likeness = 0 } = byPath.get(deletion.path)?.[0] ?? {};
        if (to === undefined) continue;
        // Among files with the same content git pairs any with any, and small files are half alike by chance.
        const isAlone = byBlob.get(deletion.blob)?.length === 1 && !EMPTY_BLOB.test(deletion.blob);
        const isNamesake = basename(to, extname(to)) === basename(deletion.path, extname(deletion.path));
        // Every package has an empty `__init__.py`, so only its folder tells which one it is.
        const keepsFolder = basename(dirname(to)) === basename(dirname(deletion.path));
        const isSure = isAlone ? isNamesake || likeness >= SURE_LIKENESS : isNamesake && keepsFolder;
        renames.set(deletion, { to, isSure });
      }
    }
    return renames;
  }

  /** The texts of blobs, each named by its hash or as `COMMIT:PATH`. */
  textsOf(names: readonly string[]): Map<string, string> {
    return this.take(readerOf(this.workspace).textsOf(names));
  }

  /** Of files and folders named as `COMMIT:PATH`, those that the commit lacks. */
  absentOf(names: readonly string[]): Set<string> {
    return this.take(readerOf(this.workspace).absentOf(names));
  }

  /** By word, a file other than prose that has it now; undefined when the files could not all be searched. */
  search(words: readonly string[], leftOut: readonly string[] = []): Map<string, string> | undefined {
    return this.searchAll(words, [...PROSE, ...leftOut]);
  }

  /** The same in prose too. */
  searchAll(words: readonly string[], leftOut: readonly string[]): Map<string, string> | undefined {
    const { workspace } = this;
    if (!isRepository(workspace)) return this.take({ value: undefined, lack: NO_REPOSITORY });
    const { at } = workspace.revisions;
    const known = cached(workspace.diskMemo(searches), `${at} ${leftOut}`, () => new Map());
    const unread = words.filter((word) => !known.has(word));
    const answer = unread.length > 0 ? readerOf(workspace).search(unread, at, leftOut) : undefined;
    if (answer?.lack) return this.take({ value: undefined, lack: answer.lack });
    for (const word of unread) known.set(word, answer?.value.get(word));
    return new Map(words.map((word) => [word, known.get(word) ?? ''] as const).filter(([, path]) => path !== ''));
  }

  /** To be called when a question stays open. */
  admitLack(): void {
    const lack = this.lack ?? readLog(this.workspace).lack;
    if (lack === undefined) return;
    const { workspace } = this;
    const known = workspace.memo(lacks);
    cached(known, lack, () => new Set()).add(this.doubt);
    const reasons = [...known].map(
      ([reason, doubts]) =>
        `history could not prove which cited ${listOf([...doubts].sort())} are out of date: ${reason}`,
    );
    workspace.noteGap(childOf(workspace.root, '.git'), reasons.sort().join('; '), false);
  }

  private take<Value>({ value, lack }: Answer<Value>): Value {
    this.lack ??= lack;
    return value;
  }
}
