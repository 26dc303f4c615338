import { posix, resolve, sep } from 'node:path';

// Inside ctxtare an absolute path has forward slashes on every system: /a/b, C:/a/b or //server/share/a.
const ROOT = /^(?:[A-Za-z]:\/|\/\/[^/]+\/[^/]+\/|\/)/;

const UNTIDY = /\/\.{0,2}(?:\/|$)/;

export const { basename, extname } = posix;

/** A path that the user typed or the system gave, made absolute. */
export function absolutePath(native: string): string {
  const absolute = resolve(native);
  return sep === '\\' ? absolute.replaceAll('\\', '/') : absolute;
}

function rootOf(path: string): string {
  return path[0] === '/' && path[1] !== '/' ? '/' : (ROOT.exec(path)?.[0] ?? '');
}

export function isAbsolute(path: string): boolean {
  return rootOf(path) !== '';
}

/** The root of an absolute path, with its slash, and the names below it. */
export function splitPath(path: string): { root: string; names: string[] } {
  const root = rootOf(path);
  return { root, names: path.slice(root.length).split('/').filter(Boolean) };
}

/** A folder's direct child; quicker than `join`. */
export function childOf(folder: string, name: string): string {
  return folder.endsWith('/') ? folder + name : `${folder}/${name}`;
}

/** Joins and normalises; the result has no trailing slash. */
export function join(base: string, ...parts: string[]): string {
  const root = rootOf(base);
  // Most calls have nothing to normalise, and a run makes thousands.
  const plain = parts.length > 0 ? `${base}/${parts.join('/')}` : base;
  if (root !== '' && !UNTIDY.test(plain)) return plain;
  if (root === '') return posix.join(base, ...parts).replace(/(?<=.)\/$/, '');
  return (
    root +
    posix
      .join('/', base.slice(root.length), ...parts)
      .slice(1)
      .replace(/\/$/, '')
  );
}

/** `path` as seen from `folder`, unless it is absolute already. */
export function resolveFrom(folder: string, path: string): string {
  return isAbsolute(path) ? join(path) : join(folder, path);
}

export function dirname(path: string): string {
  const root = rootOf(path);
  const slash = path.lastIndexOf('/');
  return slash < root.length ? root || '.' : path.slice(0, slash);
}

/** Whether `path` is `folder` or lies below it. */
export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(childOf(folder, ''));
}

/** The way from one absolute path to another; empty when they are the same. */
export function relative(from: string, to: string): string {
  if (isInside(from, to)) return to.slice(childOf(from, '').length);
  return splitPath(from).root === splitPath(to).root ? posix.relative(`/${from}`, `/${to}`) : to;
}

/** `folder` and the folders above it, nearest first, as far as `top` or the top of the disk. */
export function foldersUp(folder: string, top?: string): string[] {
  const folders = [folder];
  for (let current = folder; current !== top && dirname(current) !== current; current = dirname(current)) {
    folders.push(dirname(current));
  }
  return folders;
}

/** A path that an agent has stored, in a form that can be compared. On Windows agents differ in slashes and letter case. */
export function comparablePath(path: string, isWindows = sep === '\\'): string {
  return isWindows
    ? path
        .replaceAll('\\', '/')
        .replace(/^\/\/\?\//, '')
        .toLowerCase()
    : path;
}
