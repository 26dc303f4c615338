import { cached } from '../text/collections';
import { basename, dirname, foldersUp, isInside, join, relative } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';

const MADE_FOLDER =
  /(?:^|\/)(?:node_modules|dist|build|out|outputs?|target|obj|coverage|htmlcov|tmp|temp|logs?|var|cache|vendor|generated|gen|_site|_build|__pycache__|site-packages|[\w.-]*venv[\w.-]*|\.env[\w.-]*|\.(?:git|next|nuxt|output|cache|turbo|tox|gradle|idea|terraform|tmp)|worktrees|\.worktrees)(?:\/|$)/;
const MADE_FILE =
  /\.(?:log|pid|lock|db|sqlite3?|pyc|class|jar|exe|min\.js|map|local(?:\.\w+)?|gen\.\w+|generated\.\w+)$/;

/** Answers whether a path exists the way a reader would look for it. Paths are absolute unless said otherwise. */
export class Repository {
  private readonly endings = new Map<string, Map<string, string[]>>();
  private readonly stems = new Map<string, Set<string>>();
  private readonly namesakes = new Map<string, string[]>();

  private constructor(readonly workspace: Workspace) {}

  static of(workspace: Workspace): Repository {
    return workspace.memo(Repository.create);
  }

  private static create(workspace: Workspace): Repository {
    return new Repository(workspace);
  }

  /** Also true for a module written without its ending, or with that of its compiled form. */
  has(path: string): boolean {
    const { workspace } = this;
    if (!isInside(workspace.root, path)) return false;
    if (workspace.locate(path).type !== 'missing' || workspace.respelled(path)) return true;
    const folder = dirname(path);
    const stems = cached(this.stems, folder, () => {
      const names = workspace.list(folder, false).map(({ name }) => name);
      return new Set(
        names.flatMap((name) => [
          name.replace(/(?<=.)\.(?!bak$|backup$|orig$)[a-z\d]{1,7}$/, ''),
          name.replace(/\.(example|sample|template|dist|in)(?=\.|$)/, ''),
        ]),
      );
    });
    return stems.has(basename(path));
  }

  /** The files and folders, relative to the repository, whose paths end with these names. */
  endingWith(ending: string): string[] {
    const name = basename(ending);
    const byEnding = cached(this.endings, name, () => {
      const index = new Map<string, string[]>();
      for (const path of this.named(name)) {
        for (let from = 0; from !== -1; from = path.indexOf('/', from) + 1 || -1)
          cached(index, path.slice(from), () => []).push(path);
      }
      return index;
    });
    return byEnding.get(ending) ?? [];
  }

  /** Whether the path may be absent from a checkout and still be right: ignored, built, or in a submodule. */
  mayAppear(path: string): boolean {
    const { workspace } = this;
    if (!isInside(workspace.root, path)) return true;
    const nearest = foldersUp(path, workspace.root).find((folder) => workspace.exists(folder)) ?? workspace.root;
    // `build/` that is checked in holds sources, so only the absent part of the path counts.
    if (MADE_FOLDER.test(relative(nearest, path)) || MADE_FILE.test(path)) return true;
    const children = workspace.list(nearest, false).map(({ name }) => name);
    if (
      nearest !== workspace.root &&
      workspace.isFolder(nearest) &&
      children.every((name) => /^\.(?:git)?(?:keep|ignore)$/.test(name))
    )
      return true;
    return this.isUntracked(path);
  }

  /** Whether git would not show the path if it were there: it is ignored, in a submodule, or outside. */
  isUntracked(path: string): boolean {
    const { root, tree } = this.workspace;
    const own = relative(root, path);
    return (
      !isInside(root, path) ||
      this.isInSubmodule(own) ||
      tree.isIgnored(own) ||
      tree.isIgnored(`${own}/`) ||
      (!basename(own).includes('.') && tree.isIgnored(`${own}/any`))
    );
  }

  /** For a missing path, the only one that differs from it in letter case alone. */
  inAnotherCase(path: string): string | undefined {
    const { workspace } = this;
    if (workspace.exists(path)) return path;
    const folder = isInside(workspace.root, path) ? this.inAnotherCase(dirname(path)) : undefined;
    if (folder === undefined) return undefined;
    const wanted = basename(path).toLowerCase();
    const twins = workspace.list(folder, false).filter(({ name }) => name.toLowerCase() === wanted);
    return twins.length === 1 ? join(folder, twins[0]?.name as string) : undefined;
  }

  private named(name: string): string[] {
    const { tree } = this.workspace;
    return cached(this.namesakes, name, () => [...tree.named(name), ...tree.foldersNamed(name)]);
  }

  private isInSubmodule(path: string): boolean {
    const modules = this.workspace.read(join(this.workspace.root, '.gitmodules'))?.text ?? '';
    return [...modules.matchAll(/^[ \t]*path ?= ?(.+)/gm)].some(([, folder = '']) => isInside(folder.trim(), path));
  }
}
