import type { Ignore } from 'ignore';
import { cached, stringsAt } from '../../text/collections';
import { gitignoreMatcher } from '../../workspace/ignore-pattern';
import { dirname, isInside, join, relative } from '../../workspace/paths';
import type { Ledger } from '../ledger';
import type { Settings } from './settings';

/** Rewrites a pattern of a deeper ignore file. Unlike git, the agent anchors one that only ends with a slash. */
function fromFolder(prefix: string, pattern: string): string {
  const [, negation, rest = ''] = /^(!?)(.*)$/s.exec(pattern) ?? [];
  return prefix === ''
    ? pattern
    : `${negation}/${prefix}/${rest.includes('/') ? rest.replace(/^\//, '') : `**/${rest}`}`;
}

/** `build/**` hides the folder itself, unless an exception could lie in it. */
function withWholeFolders(patterns: string[]): string[] {
  const exceptions = patterns
    .filter((pattern) => pattern.startsWith('!'))
    .map((pattern) => pattern.replace(/^!\/?/, ''));
  const floats = exceptions.some((path) => !path.slice(0, -1).includes('/') || path.startsWith('*'));
  const tops = new Set(exceptions.map((path) => path.split('/')[0]));
  return patterns.flatMap((pattern) => {
    const folder = /^\/?([^!*?[][^*?[]*)\/\*\*$/.exec(pattern)?.[1];
    return folder && !floats && !tops.has(folder.split('/')[0]) ? [pattern, `/${folder}/`] : pattern;
  });
}

/** What the folder tree leaves out. Ignore files count from the working folder down, whatever the case of a name. */
export function treeIgnores(
  { workspace, cwd }: Ledger,
  settings: Settings,
): (path: string, isFolder: boolean) => boolean {
  const setting = (key: string) => settings.value('context', 'fileFiltering', key);
  const read = (prefix: string, name: string) =>
    withWholeFolders(
      (workspace.read(join(cwd, prefix, name))?.text ?? '')
        .split(/\r\n?|\n/)
        .map((line) => line.trim())
        .filter((line) => line !== '' && !line.startsWith('#')),
    ).map((pattern) => fromFolder(prefix, pattern));
  const own = ['.geminiignore', ...stringsAt(setting('customIgnoreFilePaths'))].flatMap((name) => read('', name));
  const usesGit = workspace.nearestWith(cwd, ['.git']) !== undefined;
  const create = () => gitignoreMatcher([], true);

  const layers = new Map<string, { git: Ignore; all: Ignore }>();
  const layerAt = (prefix: string): { git: Ignore; all: Ignore } =>
    cached(layers, prefix, () => {
      const outer = prefix === '' ? undefined : layerAt(prefix.includes('/') ? dirname(prefix) : '');
      const patterns = usesGit
        ? [...(outer ? [] : ['.git', ...read('', '.git/info/exclude')]), ...read(prefix, '.gitignore')]
        : [];
      if (outer && patterns.length === 0) return outer;
      const git = create()
        .add(outer?.git ?? [])
        .add(patterns);
      return { git, all: own.length > 0 ? create().add(git).add(own) : git };
    });

  return (path, isFolder) => {
    if (!isInside(cwd, path) || path === cwd) return false;
    return layerAt(relative(cwd, dirname(path))).all.ignores(relative(cwd, path) + (isFolder ? '/' : ''));
  };
}
