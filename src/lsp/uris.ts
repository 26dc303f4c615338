import { fileURLToPath, pathToFileURL } from 'node:url';
import { disk } from '../workspace/file-system';
import { Locator } from '../workspace/locator';
import { absolutePath, foldersUp, join, relative } from '../workspace/paths';

/** The absolute path of a URI; undefined for what is not a file on this machine, such as an untitled buffer. */
export function pathOfUri(uri: string): string | undefined {
  const isLocal = process.platform === 'win32' ? /^file:/i : /^file:(?:\/\/(?:localhost)?)?\/(?!\/)/i;
  if (!isLocal.test(uri)) return undefined;
  // VS Code writes a drive's letter in lower case, and Windows in upper case.
  return absolutePath(fileURLToPath(uri)).replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

export function uriOfPath(path: string): string {
  return pathToFileURL(path).href;
}

/** A path with its links followed, as far as it exists. */
export function withoutLinks(path: string): string {
  const locator = new Locator(disk);
  for (const above of foldersUp(path)) {
    const location = locator.locate(above);
    if ('real' in location) return join(location.real, relative(above, path));
  }
  return path;
}
