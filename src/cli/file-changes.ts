import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode } from '../errors';

const POLL_MS = 200;
const SETTLE_MS = 50;

export type FileStates = Map<string, string>;

/** Differs when a file's content may have changed, or when something came or went. */
function stateOf(path: string, seenSince = Number.POSITIVE_INFINITY): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return stats ? 'there' : 'missing';
    const wasSavedMeanwhile = stats.ctimeMs > seenSince && stats.ctimeMs <= Date.now();
    return wasSavedMeanwhile ? 'unseen' : `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
  } catch (error) {
    return errorCode(error) ?? 'unreadable';
  }
}

/** A file saved after `readAt` counts as changed already. */
export function statesOf(paths: readonly string[], readAt: number): FileStates {
  return new Map(paths.map((path) => [path, stateOf(path, readAt + 1)]));
}

/** Polls, since editors save by renaming, which file watchers lose track of, and network disks send no events. */
export async function nextChange(snapshot: FileStates): Promise<void> {
  do await sleep(POLL_MS);
  while ([...snapshot].every(([path, state]) => stateOf(path) === state));
  await sleep(SETTLE_MS);
}
