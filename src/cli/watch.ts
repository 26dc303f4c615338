import type { Workspace } from '../workspace/workspace';
import { reportFailure } from './failure';
import { nextChange, statesOf } from './file-changes';
import { note } from './output';

/** Runs `pass` again whenever something that it looked at changes, until the user interrupts. */
export async function watch(pass: () => Promise<Workspace>): Promise<never> {
  let startedAt = Date.now();
  let workspace = await pass();
  for (;;) {
    const snapshot = statesOf(workspace.consulted, startedAt);
    note('watching for changes; Ctrl-C ends it');
    await nextChange(snapshot);
    if (process.stdout.isTTY) process.stdout.write('\x1b[2J\x1b[H');
    startedAt = Date.now();
    try {
      workspace = await pass();
    } catch (error) {
      // A half-saved config, or a file that is gone for a moment, must not end the watch.
      reportFailure(error);
    }
  }
}
