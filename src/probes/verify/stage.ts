import type { Harness } from '../../harnesses/harness';
import { type Checkout, findCheckout } from '../../workspace/git/checkout';
import { basename, dirname, isAbsolute, isInside, join, resolveFrom } from '../../workspace/paths';
import { Workspace } from '../../workspace/workspace';
import type { LaunchVariables } from '../agents/agent';
import { commitCopy, initRepository } from '../git';
import { bytesOf, type Snapshot, type SnapshotEntry, takeSnapshot, writeSnapshot } from '../sandbox/snapshot';
import type { ThrowAwayFolder } from '../sandbox/throw-away-folder';
import type { VerifyPlan } from './plan';
import { isCredentialFile, scrubDocument, scrubDotEnv, scrubSettings, switchesOnly } from './scrub';
import { loadingVariables } from './variables';

const SETTINGS_FORMAT = /\.(?:jsonc?|toml)$/;
/** The files that an agent takes its settings from, which it may read where the prediction does not. */
const SETTINGS_FILE = /\/\.\w+\/(?:[\w-]+\/)?(?:settings(?:\.local)?|config|mcp)\.(?:jsonc?|toml)$/;
const NO_HOME = '/.empty-home';

/** Budgets depend on the length of paths, so a prediction for the copy must use the ones that the agent sees. */
class WorkspaceInPlace extends Workspace {
  override standIn(path: string): string {
    return path;
  }
}

function fileOf(content: string | Buffer): SnapshotEntry {
  return { type: 'bytes', bytes: Buffer.from(content), executable: false };
}

/**
 * A throw-away folder that stands for the top of the disk. The repository, the home folder and whatever lies above or
 * beside them keep their places in it, so the agent meets them as it would outside.
 */
export class Stage {
  readonly root: string;
  readonly cwd: string;
  readonly home: string;
  readonly env: LaunchVariables;
  private readonly harness: Harness;
  private readonly checkout: Checkout | undefined;

  constructor(
    readonly sandbox: ThrowAwayFolder,
    private readonly plan: VerifyPlan,
  ) {
    const { workspace, cwd } = plan;
    this.harness = plan.audit.harness;
    this.checkout = findCheckout(workspace, workspace.root);
    this.root = this.move(workspace.root);
    this.cwd = this.move(cwd);
    this.home = this.move(workspace.home ?? NO_HOME);
    this.env = loadingVariables(workspace.env, this.move);
  }

  /** The copy's files, opened afresh. */
  open(): Workspace {
    return new WorkspaceInPlace({ root: this.root, user: { home: this.home, env: this.env } });
  }

  /** Text from the copy, with the paths that audits count with. */
  withStandIns(text: string): string {
    const { workspace } = this.plan;
    const root = workspace.standIn(workspace.root);
    const nameOf = this.harness.inCopies?.projectData?.nameOf ?? String;
    const places = [
      [this.root, root],
      [nameOf(this.root), nameOf(root)],
      [this.home, dirname(root)],
      [this.sandbox.path, ''],
      [nameOf(this.sandbox.path), ''],
    ] as const;
    return places.reduce((result, [own, standIn]) => result.replaceAll(own, standIn), text);
  }

  /** Copies the working tree and, from outside it, what the prediction read. */
  async fill(): Promise<void> {
    const { workspace, trace, copiesTree } = this.plan;
    const entries = new Map<string, SnapshotEntry>();
    for (const [name, entry] of copiesTree ? takeSnapshot(new Workspace({ root: workspace.root })) : []) {
      const target = entry.type === 'link' && join(workspace.root, entry.target);
      entries.set(join(workspace.root, name), target ? { type: 'link', target } : entry);
    }
    const found = [...trace.found].filter(([path]) => !path.split('/').includes('.git'));
    for (const [path, type] of found) {
      const target = trace.links.get(path);
      if (target !== undefined) entries.set(path, { type: 'link', target: resolveFrom(dirname(path), target) });
      // Of a file that was only looked for, it matters that it is there.
      else if (type === 'file' && (trace.contents.has(path) || !entries.has(path))) {
        entries.set(path, fileOf(trace.contents.get(path) ?? ''));
      }
    }
    const snapshot: Snapshot = new Map();
    for (const [path, entry] of entries) snapshot.set(this.nameOf(path), this.scrubbed(path, entry));
    writeSnapshot(snapshot, this.sandbox, '.');
    for (const [path, type] of found) if (type === 'folder') this.sandbox.makeFolder(this.nameOf(path));
    await this.makeRepositories();
  }

  /** The settings that pick among the agent's own words, such as its model, by their original paths. */
  switches(): [path: string, text: string][] {
    const { trace, cwd } = this.plan;
    const files = [...trace.contents]
      .filter(([path]) => this.isSettingsFile(path))
      .map(([path, bytes]): [string, string] => [
        path,
        switchesOnly(path, scrubSettings(path, bytes.toString(), String)),
      ]);
    // Outside git, a marker's folder alone makes a project, in which the agent allows more and says so.
    const marker = this.harness.inCopies?.projectMarker;
    const marksProject = marker && !this.checkout && trace.found.has(dirname(join(cwd, marker)));
    return marksProject ? [[join(cwd, marker), ''], ...files] : files;
  }

  /** Leaves the repository empty but for the given files. */
  async fillWith(files: [path: string, text: string][]): Promise<void> {
    for (const [path, text] of files) this.sandbox.write(this.nameOf(path), text);
    for (const [name, folder] of Object.entries(this.env)) {
      if (/_(?:HOME|DIR)$/.test(name)) this.sandbox.makeFolder(resolveFrom(this.cwd, folder));
    }
    await this.makeRepositories();
  }

  private readonly move = (path: string): string =>
    isAbsolute(path) && !path.includes('\n') ? join(this.sandbox.path, this.nameOf(path)) : path;

  private nameOf(path: string): string {
    const name = join(path).replace(/^\/+|(?<=^\w):/, '');
    const data = this.harness.inCopies?.projectData;
    if (!data) return name;
    // The project's path is longer in the copy, and so is the name of its folder.
    const own = data.nameOf(this.checkout?.main ?? this.plan.cwd);
    const moved = data.nameOf(this.sandbox.path) + own;
    return `${name}/`.replace(`/${data.parent}/${own}/`, `/${data.parent}/${moved}/`).slice(0, -1);
  }

  private isSettingsFile(path: string): boolean {
    if (SETTINGS_FILE.test(path) || this.harness.places.settingsFiles?.includes(basename(path))) return true;
    const isSettings = ['settings.json', 'config.toml'].includes(basename(path));
    return isSettings && Object.values(this.env).includes(this.move(dirname(path)));
  }

  private scrubbed(path: string, entry: SnapshotEntry): SnapshotEntry {
    const { workspace, trace, imported, withheld } = this.plan;
    if (entry.type === 'link') return { type: 'link', target: this.nameOf(entry.target) };
    const bytes = trace.contents.get(path);
    if (withheld.has(path) || isCredentialFile(path)) return fileOf(scrubDotEnv(bytes?.toString() ?? '', this.move));
    const isOwn = isInside(workspace.root, path) && this.plan.copiesTree;
    if (SETTINGS_FILE.test(path) || (bytes && SETTINGS_FORMAT.test(path) && !(isOwn && imported.has(path)))) {
      return fileOf(scrubSettings(path, bytesOf(entry).toString(), this.move));
    }
    // `@/components` is an alias in prose, unless there is such a folder.
    const moveImport = (folder: string) => (trace.found.has(folder) ? this.move(folder) : folder);
    return bytes ? fileOf(scrubDocument(bytes, moveImport, !isOwn)) : entry;
  }

  /** Each repository that the prediction saw becomes a new one, so that none shares anything with its original. */
  private async makeRepositories(): Promise<void> {
    const { sandbox, checkout } = this;
    sandbox.makeFolder(this.cwd);
    if (checkout && checkout.main !== checkout.root) {
      const main = sandbox.makeFolder(this.move(checkout.main));
      await initRepository(main);
      const record = `${main}/.git/worktrees/${basename(this.root)}`;
      sandbox.write(`${record}/commondir`, '../..\n');
      sandbox.write(`${record}/gitdir`, `${this.root}/.git\n`);
      sandbox.write(`${record}/HEAD`, 'ref: refs/heads/main\n');
      sandbox.write(`${this.root}/.git`, `gitdir: ${record}\n`);
    }
    if (checkout) await commitCopy(this.root);
    const others = [...this.plan.trace.found.keys()]
      .filter((path) => basename(path) === '.git' && ![checkout?.root, checkout?.main].includes(dirname(path)))
      .map(dirname);
    for (const folder of others) await initRepository(sandbox.makeFolder(this.move(folder)));
  }
}
