import { type Audit, runAudit } from '../audit/run/audit';
import { type Request, toSession } from '../audit/run/request';
import type { Targets } from '../audit/run/targets';
import { describeError, InputError } from '../errors';
import { disk } from '../workspace/file-system';
import { readGitHead } from '../workspace/git/head';
import { Overlay } from '../workspace/overlay';
import { isInside, relative } from '../workspace/paths';
import type { Gap } from '../workspace/workspace';
import type { OpenFile } from './buffers';
import { DiskWatch } from './disk-watch';

type Opened = Omit<Targets, 'failures'>;

/** The files that differ from the disk, by real path. */
type Unsaved = Map<string, { bytes: Buffer; isNew: boolean }>;

/** What the command line would end with: findings and the files that it could not read, or one error. */
type Result =
  { audit: Audit; unread: Gap[]; error?: undefined } | { audit?: undefined; unread?: undefined; error: string };

function unsavedAmong(files: readonly OpenFile[]): Unsaved {
  return new Map(files.flatMap(({ real, unsaved, isNew }) => (unsaved ? [[real, { bytes: unsaved, isNew }]] : [])));
}

/** One run of the command line, on a folder or a file, kept up to date with the disk and the editor. */
export class Project {
  result: Result = { error: 'it has not been audited yet' };
  opened: Opened | undefined;
  private commit: string | null = null;
  private watch = new DiskWatch();
  private unsaved: Unsaved = new Map();
  private overlay = new Overlay(disk);
  private isOutdated = true;

  constructor(
    /** Absolute: what the command line would be given. */
    readonly path: string,
    private readonly open: () => Opened,
    private readonly request: Request,
    private readonly onDefect: (error: unknown) => void,
  ) {}

  hasRead(real: string): boolean {
    return this.watch.hasRead(real);
  }

  /** Takes the editor's word that a file has changed. Git searches source files for cited names, so no audit reads those. */
  noteChange(real: string): void {
    const workspace = this.result.audit?.workspace;
    if (!workspace || this.isOutdated || this.hasRead(real) || !isInside(workspace.root, real)) return;
    const path = relative(workspace.root, real);
    this.isOutdated = !/(?:^|\/)(?:\.git|node_modules)(?:\/|$)/.test(path) && !workspace.tree.isIgnored(path);
  }

  /** Whether the next `refresh` has to read the disk anew. A new commit counts, since some findings rest on history. */
  checkDisk(): boolean {
    const root = this.opened?.workspace.root;
    this.isOutdated ||= this.watch.hasChanged() || (root !== undefined && readGitHead(root).commit !== this.commit);
    return this.isOutdated;
  }

  /** Audits again, unless nothing that the last audit read has changed. */
  refresh(files: readonly OpenFile[]): void {
    const [before, now] = [this.unsaved, unsavedAmong(files)];
    const paths = [...new Set([...before.keys(), ...now.keys()])];
    const isEdited = (path: string) => {
      const [old, current] = [before.get(path), now.get(path)];
      return !(old && current?.bytes.equals(old.bytes));
    };
    const changesNames = (path: string) =>
      !before.get(path)?.isNew !== !now.get(path)?.isNew || (path.endsWith('ignore') && isEdited(path));
    this.unsaved = now;
    this.isOutdated ||= paths.some(changesNames);
    // Without a new audit too: a hover may read a file that the last one passed over.
    const isDue = this.isOutdated || paths.some((path) => this.hasRead(path) && isEdited(path));
    if (isDue && (this.isOutdated || !this.opened)) this.watch = new DiskWatch();
    this.overlay = new Overlay(this.watch.disk);
    for (const [path, { bytes }] of now) this.overlay.write(path, bytes);
    if (isDue) this.audit();
  }

  /** Keeps the parsed files and the history while the commit is the same, so that a save costs no cold audit. */
  private reopen(last: Opened | undefined): Opened {
    const opened = this.open();
    const { commit } = readGitHead(opened.workspace.root);
    const isSame =
      last?.workspace.root === opened.workspace.root && last.focus?.on === opened.focus?.on && commit === this.commit;
    this.commit = commit;
    return isSame ? last : opened;
  }

  private audit(): void {
    const last = this.opened;
    const known = this.isOutdated ? undefined : last;
    this.isOutdated = false;
    this.opened = undefined;
    try {
      const fileSystem = this.watch.forAudit(() => this.overlay);
      this.watch.note(this.path, 'presence');
      const { workspace, folder, focus } = known ?? this.reopen(last);
      this.opened = { workspace: workspace.on(fileSystem, { sameNames: !!known, sameDisk: !!known }), folder, focus };
      const session = toSession(this.opened, this.request);
      const audit = runAudit(session.workspace, session.cwd, session.settings);
      this.result = { audit, unread: audit.workspace.gaps.filter(({ failed }) => failed) };
    } catch (error) {
      const isInput = error instanceof InputError;
      if (!isInput) this.onDefect(error);
      this.result = { error: `${isInput ? '' : 'internal error: '}${describeError(error)}` };
    }
  }
}
