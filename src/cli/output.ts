import { inertLine } from '../reporters/terminal';

/** Results go to stdout. */
export function print(text: string): void {
  if (text !== '') process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

/** Notes and errors go to stderr, a line each. */
export function note(message: string): void {
  process.stderr.write(`ctxtare: ${inertLine(message)}\n`);
}
