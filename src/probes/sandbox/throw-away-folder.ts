import { lstatSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { describeError, InputError } from '../../errors';
import { disk } from '../../workspace/file-system';
import { Locator } from '../../workspace/locator';
import { absolutePath, dirname, foldersUp, isInside, resolveFrom } from '../../workspace/paths';

/** Where throw-away folders are made, links resolved. */
export function temporaryRoot(): string {
  try {
    return absolutePath(realpathSync(tmpdir()));
  } catch (error) {
    throw new InputError(`cannot use the temporary folder ${tmpdir()}: ${describeError(error)}`);
  }
}

/** A private temporary folder. Its methods take paths inside it, absolute or relative, and follow no link out of it. */
export class ThrowAwayFolder {
  readonly path: string;

  constructor(prefix = 'ctxtare-') {
    this.path = absolutePath(mkdtempSync(`${temporaryRoot()}/${prefix}`));
  }

  /** The absolute form of a path, once it is certain to lead nowhere else. */
  inside(path: string): string {
    const absolute = resolveFrom(this.path, path);
    const existing = foldersUp(absolute).find((folder) => new Locator(disk).locate(folder).type !== 'missing');
    const location = new Locator(disk).locate(existing ?? absolute);
    if (isInside(this.path, absolute) && 'real' in location && isInside(this.path, location.real)) return absolute;
    throw new InputError(`${path} leads out of the temporary folder`);
  }

  makeFolder(path: string): string {
    const absolute = this.inside(path);
    mkdirSync(absolute, { recursive: true });
    return absolute;
  }

  /** Undefined when no file is there. */
  read(path: string): Buffer | undefined {
    const location = new Locator(disk).locate(resolveFrom(this.path, path));
    return location.type === 'file' ? disk.read(this.inside(location.real)) : undefined;
  }

  /** Puts a new file in the place of whatever is there, so that no link is written through. */
  write(path: string, content: string | Uint8Array, mode?: number): string {
    const absolute = resolveFrom(this.path, path);
    this.makeFolder(dirname(absolute));
    this.remove(absolute);
    writeFileSync(absolute, content, { mode });
    return absolute;
  }

  remove(path: string): void {
    const absolute = resolveFrom(this.path, path);
    if (new Locator(disk).locate(dirname(absolute)).type !== 'folder') return;
    if (!lstatSync(absolute, { throwIfNoEntry: false })) return;
    this.inside(dirname(absolute));
    rmSync(absolute, { recursive: true, force: true });
  }

  dispose(): void {
    // A program that was just killed may still be finishing a write.
    rmSync(this.path, { recursive: true, force: true, maxRetries: 5 });
  }
}
