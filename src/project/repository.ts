import { anyCase } from '../text/any-case';
import { cached, groupBy } from '../text/collections';
import { closest } from '../text/suggest';
import { basename, dirname, extname, foldersUp, isInside, join, relative } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';

const MADE_FOLDER =
  /(?:^|\/)(?:node_modules|dist|build|out|outputs?|target|obj|coverage|htmlcov|tmp|temp|logs?|var|cache|vendor|generated|gen|_site|_build|__pycache__|site-packages|[\w.-]*venv[\w.-]*|\.env[\w.-]*|\.(?:git|next|nuxt|output|cache|turbo|tox|gradle|idea|terraform|tmp)|worktrees|\.worktrees)(?:\/|$)/;
const MADE_FILE =
  /\.(?:log|pid|lock|db|sqlite3?|pyc|class|jar|exe|min\.js|map|local(?:\.\w+)?|gen\.\w+|generated\.\w+)$/;
/** Names that many unrelated files have, so that another file of the name is no sign of a move. */
const COMMON_NAME = anyCase(
  /^(?:index|main|mod|lib|app|__init__|readme|skill|agents|claude|package|config|types?|utils?|helpers?|constants|route|page|layout|tests?|src|docs?|components|hooks|api|scripts|models?|setup|schema)(?:\.|$)/,
);
const MOST_SIBLINGS = 300;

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
          name.replace(/(?<=.)\.\w+$/, ''),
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
    const own = relative(workspace.root, path);
    return this.isInSubmodule(own) || workspace.tree.isIgnored(own) || workspace.tree.isIgnored(`${own}/`);
  }

  /** Where a missing path, relative to the repository, probably is now. `isSure` when nothing else could be meant. */
  newPlaceOf(path: string): { path: string; isSure: boolean } | undefined {
    const { workspace } = this;
    const name = basename(path);
    const parentAndName = path.split('/').slice(-2).join('/');
    const isCommon = COMMON_NAME.test(name);
    const isFile = extname(name) !== '';
    for (const ending of isCommon ? [parentAndName] : [parentAndName, name]) {
      const [only, ...others] = this.endingWith(ending);
      if (only && others.length === 0) return { path: only, isSure: isFile && !isCommon };
    }
    const folder = dirname(path);
    const siblings = workspace.list(join(workspace.root, folder), false);
    if (siblings.length > MOST_SIBLINGS) return undefined;
    const stemOf = (own: string) =>
      own
        .replace(/(?<=.)\.\w+$/, '')
        .toLowerCase()
        .replace(/[-_]/g, '');
    const names = siblings.map((sibling) => sibling.name);
    const similar =
      groupBy(names, stemOf).get(stemOf(name))?.[0] ?? (stemOf(name).length > 5 ? closest(name, names, 2) : undefined);
    return similar === undefined ? undefined : { path: join(folder, similar), isSure: false };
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
