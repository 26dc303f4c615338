import { describeError, errorCode, InputError } from '../errors';
import { EXIT, Finished } from './exit';
import { note } from './output';

/** Prints an error as one line, and gives its exit code. */
export function reportFailure(error: unknown): number {
  if (error instanceof Finished) return EXIT.clean;
  if (error instanceof InputError) note(error.message);
  else if (error instanceof Error && errorCode(error)) note(error.message);
  else note(`internal error: ${describeError(error)}`);
  if (process.env.CTXTARE_DEBUG) console.error(error);
  return EXIT.badInput;
}
