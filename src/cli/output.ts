import { inertLine } from '../reporters/terminal';
import { writeOutput } from '../workspace/output';

/** Results go to stdout. */
export function print(text: string): void {
  if (text !== '') process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

/** Prints a result, or writes it to the file that `--output` names. */
export function deliver(text: string, output: string | undefined): void {
  if (output === undefined) print(text);
  else writeOutput(output, text === '' || text.endsWith('\n') ? text : `${text}\n`);
}

/** Notes and errors go to stderr, a line each. */
export function note(message: string): void {
  process.stderr.write(`ctxtare: ${inertLine(message)}\n`);
}
