import { realpathSync } from 'node:fs';
import { describeAgentFile } from '../audit/run/unread-files';
import { InputError } from '../errors';
import { isInput } from '../workspace/input';
import { absolutePath } from '../workspace/paths';

/** The system's own call also settles the letter case on a disk that ignores it. */
function identityOf(path: string): string {
  return absolutePath(isInput(path) ? realpathSync.native(path) : path);
}

/**
 * Refuses an output that would take the place of another output, of one of the run's inputs, or of any agent's
 * instructions. `outputs` has the paths by flag.
 */
export function guardOutputs(outputs: Record<string, string | undefined>, inputs: Iterable<string | undefined>): void {
  const named = Object.entries(outputs).flatMap(([flag, typed]) =>
    typed === undefined || typed.startsWith('/dev/') ? [] : { flag, typed, identity: identityOf(typed) },
  );
  for (const output of named) {
    const { flag, typed, identity } = output;
    const other = named.find((own) => own !== output && own.identity === identity);
    if (other) throw new InputError(`--${flag} would overwrite the ${other.flag} file; name another file`);
    if (!isInput(typed)) continue;
    const isRead = [...inputs].some((input) => input !== undefined && identityOf(input) === identity);
    if (isRead || describeAgentFile(absolutePath(typed)))
      throw new InputError(`--${flag} ${typed} is one of the audited files, and ctxtare never overwrites those`);
  }
}
