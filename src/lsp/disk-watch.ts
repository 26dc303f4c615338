import { lstatSync } from 'node:fs';
import { describeError } from '../errors';
import { disk, type FileSystem, remembering } from '../workspace/file-system';
import { LARGEST_FILE } from '../workspace/workspace';

/** A file system's clock moves in steps, so a second write this soon after the first may leave the same times. */
const CLOCK_STEP_MS = 20;

type Question = 'presence' | 'content';

/** Differs when the answer to a question about a path may have changed. */
function stampOf(path: string, question: Question): string | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return 'missing';
    if (question === 'presence' && !stats.isSymbolicLink()) return `${stats.mode} ${stats.size > LARGEST_FILE}`;
    const isTooFresh = Math.abs(Date.now() - stats.ctimeMs) < CLOCK_STEP_MS;
    return isTooFresh ? undefined : `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
  } catch (error) {
    return describeError(error);
  }
}

/**
 * Notes all that audits ask of the disk, and tells when an answer may be out of date. An editor's own file events are
 * not enough: some send none, and none covers the user's home folder.
 */
export class DiskWatch {
  private readonly stamps = {
    presence: new Map<string, string | undefined>(),
    content: new Map<string, string | undefined>(),
  };

  private readonly answers = remembering(disk);

  /** The disk, asked only once about what is watched for good. */
  readonly disk: FileSystem = {
    ...this.answers,
    inspect: (path) => (this.hasRead(path) ? this.answers : disk).inspect(path),
    readLink: disk.readLink,
  };

  /** A file system for one audit. Only the paths that it asks about stay watched, so half-typed ones do not pile up. */
  forAudit(below: () => FileSystem): FileSystem {
    const earlier = this.stamps.presence;
    this.stamps.presence = new Map();
    const inspect = (path: string) => {
      if (earlier.has(path)) this.stamps.presence.set(path, earlier.get(path));
      return below().inspect(this.note(path, 'presence'));
    };
    return {
      inspect,
      readLink: (path) => below().readLink(path),
      list: (folder) => below().list(this.note(folder, 'content')),
      read: (path) => below().read(this.note(path, 'content')),
    };
  }

  note(path: string, question: Question): string {
    if (!this.stamps[question].has(path)) this.stamps[question].set(path, stampOf(path, question));
    return path;
  }

  hasRead(path: string): boolean {
    return this.stamps.content.has(path);
  }

  hasChanged(): boolean {
    return (['presence', 'content'] as const).some((question) =>
      [...this.stamps[question]].some(([path, stamp]) => stamp === undefined || stamp !== stampOf(path, question)),
    );
  }
}
