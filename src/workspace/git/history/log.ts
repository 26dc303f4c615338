import { addTo, groupBy } from '../../../text/collections';
import { Memos } from '../../memos';
import { basename } from '../../paths';
import type { Change, Step } from './changes';

/** Changes, newest first, and the ways to look them up. Paths are relative to the repository. */
export class ChangeLog {
  readonly memo = new Memos<ChangeLog>(this).of;
  private readonly byPath: Map<string, Change[]>;
  private readonly ages = new Map<Step, number>();
  /** By the path of a file or of any folder above it. */
  private readonly deletions = new Map<string, Change[]>();
  private readonly deletedByName = new Map<string, string[]>();

  constructor(readonly changes: readonly Change[]) {
    this.byPath = groupBy(changes, ({ path }) => path);
    for (const change of changes) {
      if (!this.ages.has(change.step)) this.ages.set(change.step, this.ages.size);
      if (change.kind !== 'deleted') continue;
      for (let path = change.path; path !== ''; path = path.slice(0, Math.max(0, path.lastIndexOf('/')))) {
        if (!this.deletions.has(path)) addTo(this.deletedByName, basename(path), path);
        addTo(this.deletions, path, change);
      }
    }
  }

  /** The number of steps. */
  get length(): number {
    return this.ages.size;
  }

  /** 0 for the newest step. */
  ageOf(step: Step): number {
    return this.ages.get(step) ?? 0;
  }

  changesTo(path: string): Change[] {
    return this.byPath.get(path) ?? [];
  }

  /** The deletions of a file, or of the files that were in a folder. */
  deletionsOf(path: string): Change[] {
    return this.deletions.get(path) ?? [];
  }

  /** The paths with deletions that end with these names. A folder among them may still hold other files. */
  deletedEndingWith(ending: string): string[] {
    return (this.deletedByName.get(basename(ending)) ?? []).filter((path) => `/${path}`.endsWith(`/${ending}`));
  }
}
