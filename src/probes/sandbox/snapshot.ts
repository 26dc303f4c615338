import { createHash } from 'node:crypto';
import { chmodSync, constants, copyFileSync, cpSync, mkdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { describeError, InputError } from '../../errors';
import { AGENT_FOLDERS, WORKTREE_FOLDERS } from '../../harnesses/names';
import { compareText, formatNumber } from '../../text/words';
import { decodeText } from '../../workspace/decode';
import { disk } from '../../workspace/file-system';
import { IgnoreRules } from '../../workspace/ignore-rules';
import { basename, childOf, dirname, isInside, join, relative } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import type { ThrowAwayFolder } from './throw-away-folder';

export type SnapshotEntry =
  | { type: 'copy'; source: string }
  | { type: 'bytes'; bytes: Buffer; executable: boolean }
  /** `target` is a path of the same snapshot. */
  | { type: 'link'; target: string };

/** The files of a copy, by relative path. No entry lies below a link, and no link leads out. */
export type Snapshot = Map<string, SnapshotEntry>;

const MOST_FILES = 200_000;
const MOST_GIGABYTES = 2;
const NEVER_ENTERED = ['.git', 'node_modules', ...WORKTREE_FOLDERS];
const MARKDOWN = /\.(?:md|mdc|markdown)$/i;

function isInAgentFolder(path: string): boolean {
  return path.split('/').some((name) => AGENT_FOLDERS.has(name));
}

class Collector {
  readonly snapshot: Snapshot = new Map();
  private readonly ignoreRules: IgnoreRules;
  private readonly entered = new Set<string>();
  private size = 0;

  constructor(private readonly workspace: Workspace) {
    this.ignoreRules = new IgnoreRules(workspace, ['.gitignore']);
  }

  /**
   * `sparse` takes only Markdown and agents' folders: it is for build output and for folders outside the repository.
   * `above` holds the real folders on the way here, which a link must not lead back to.
   */
  addFolder(path: string, real: string, sparse: boolean, above: string[]): void {
    const visit = `${sparse} ${path}`;
    if (this.entered.has(visit)) return;
    this.entered.add(visit);
    for (const { name, type } of this.workspace.list(real, !sparse)) {
      const child = path ? `${path}/${name}` : name;
      if (NEVER_ENTERED.some((folder) => `/${child}`.endsWith(`/${folder}`))) continue;
      const isAgents = isInAgentFolder(child);
      if (type === 'folder') {
        const isSparse = !isAgents && (sparse || this.ignoreRules.coversItself(`${child}/`));
        this.addFolder(child, childOf(real, name), isSparse, [...above, real]);
      } else if (!sparse || isAgents || MARKDOWN.test(name)) this.add(child, childOf(real, name), [...above, real]);
    }
  }

  /** Adds a file that may lie in a folder that was passed over, with the links on the way to it. */
  addWanted(absolute: string): void {
    const { root } = this.workspace;
    if (!isInside(root, absolute) || !this.workspace.isFile(absolute)) return;
    const names = relative(root, absolute).split('/');
    let path = '';
    for (const [index, name] of names.entries()) {
      path = path ? `${path}/${name}` : name;
      const real = this.workspace.realPath(join(root, path)) ?? '';
      const isLinkWithin = isInside(root, real) && real !== join(root, path);
      if (isLinkWithin || index === names.length - 1) this.add(path, join(root, path), [root]);
      if (isLinkWithin) path = relative(root, real);
    }
    if (!this.snapshot.has(path)) this.add(path, absolute, [root]);
  }

  private add(path: string, source: string, above: string[]): void {
    const { root } = this.workspace;
    const location = this.workspace.locate(source);
    if (this.snapshot.has(path) || (location.type !== 'file' && location.type !== 'folder')) return;
    const target = isInside(root, location.real) ? relative(root, location.real) : undefined;
    if ([path, target ?? ''].some((name) => name.split('/').includes('.git'))) return;
    const sparse = !isInAgentFolder(path);

    if (target !== undefined && target !== path) {
      this.snapshot.set(path, { type: 'link', target });
      if (location.type === 'file') this.add(target, location.real, above);
      else this.addFolder(target, location.real, sparse, above);
    } else if (location.type === 'file') {
      this.snapshot.set(path, { type: 'copy', source: location.real });
      this.size += location.size;
    } else if (!above.some((folder) => isInside(location.real, folder))) {
      this.addFolder(path, location.real, sparse, above);
    }
    if (this.snapshot.size > MOST_FILES || this.size > MOST_GIGABYTES * 2 ** 30) {
      const limits = `${formatNumber(MOST_FILES)} files or ${MOST_GIGABYTES} GB`;
      throw new InputError(`the working tree is too large to copy: it exceeded ${limits} at ${path}`);
    }
  }
}

/**
 * The working tree as an agent needs it: uncommitted and ignored files too, but of an ignored folder only the context
 * files. What a link reaches outside the repository becomes a plain copy. `wanted` are absolute paths to take anyway.
 */
export function takeSnapshot(workspace: Workspace, wanted: readonly string[] = []): Snapshot {
  const collector = new Collector(workspace);
  collector.addFolder('', workspace.root, false, []);
  for (const path of wanted) collector.addWanted(path);
  // The loop also visits what it adds, so imports of imports are followed.
  for (const [path, entry] of collector.snapshot) {
    if (entry.type !== 'copy' || !MARKDOWN.test(path)) continue;
    for (const [, mention = ''] of decodeText(bytesOf(entry)).matchAll(/(?<!\S)@([\w./-]{1,500})/g)) {
      collector.addWanted(join(workspace.root, dirname(path), mention));
    }
  }
  return collector.snapshot;
}

/** The path that an entry has once the links among its folders are followed; with `last`, its own link too. */
export function resolveInSnapshot(snapshot: Snapshot, path: string, last: boolean): string {
  const follow = (name: string) => {
    const entry = snapshot.get(name);
    return entry?.type === 'link' ? entry.target : name;
  };
  const folder = path.includes('/') ? resolveInSnapshot(snapshot, dirname(path), true) : '';
  const resolved = folder ? `${folder}/${basename(path)}` : basename(path);
  return last ? follow(resolved) : resolved;
}

function reading<T>(source: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new InputError(`cannot copy ${source}: ${describeError(error)}`);
  }
}

export function bytesOf(entry: SnapshotEntry): Buffer {
  if (entry.type === 'copy') return reading(entry.source, () => disk.read(entry.source));
  return entry.type === 'bytes' ? entry.bytes : Buffer.from(entry.target);
}

export function isExecutable(entry: SnapshotEntry): boolean {
  if (entry.type === 'copy') return (reading(entry.source, () => statSync(entry.source)).mode & 0o100) !== 0;
  return entry.type === 'bytes' && entry.executable;
}

/** Changes when a name, a link, a file's bytes or its right to run does. */
export function digestOf(snapshot: Snapshot): string {
  const hash = createHash('sha256');
  for (const [path, entry] of [...snapshot].sort(([a], [b]) => compareText(a, b))) {
    const bytes = bytesOf(entry);
    hash.update(JSON.stringify([path, entry.type === 'link', isExecutable(entry), bytes.length])).update(bytes);
  }
  return hash.digest('hex');
}

/** Writes a snapshot into a new folder of `sandbox`, and gives that folder's absolute path. */
export function writeSnapshot(snapshot: Snapshot, sandbox: ThrowAwayFolder, folder: string): string {
  const root = sandbox.makeFolder(folder);
  for (const [name, entry] of snapshot) {
    const path = childOf(root, name);
    mkdirSync(dirname(path), { recursive: true });
    if (entry.type === 'link') {
      symlinkSync(relative(dirname(path), join(root, entry.target)) || '.', path);
      continue;
    }
    if (entry.type === 'bytes') writeFileSync(path, entry.bytes, { flag: 'wx' });
    else reading(entry.source, () => copyFileSync(entry.source, path, constants.COPYFILE_FICLONE));
    chmodSync(path, isExecutable(entry) ? 0o755 : 0o644);
  }
  return root;
}

/** Copies a folder that `writeSnapshot` made, with what was added to it since. */
export function copyFolder(source: string, sandbox: ThrowAwayFolder, folder: string): string {
  const root = sandbox.makeFolder(folder);
  cpSync(source, root, { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE });
  return root;
}
