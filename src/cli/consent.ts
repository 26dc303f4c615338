import { createInterface } from 'node:readline';
import { InputError } from '../errors';
import { inertLine } from '../reporters/terminal';
import { note, write } from './output';

/** The user's answer; empty if the input ends or is interrupted first. */
function ask(question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise<string>((resolve) => {
    terminal.on('close', () => resolve(''));
    terminal.question(question, resolve);
  }).finally(() => terminal.close());
}

/** Lists what is about to run and returns only if the user agrees, at the terminal or through `--yes`. */
export async function confirm(heading: string, lines: string[], yes: boolean): Promise<void> {
  note(heading);
  for (const line of lines) write('stderr', `  ${inertLine(line)}\n`);
  if (yes) return;
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw new InputError('nothing was started: there is no terminal to ask on; pass --yes to agree');
  }
  if (!/^y(es)?$/i.test((await ask('Go ahead? [y/N] ')).trim())) throw new InputError('declined: nothing was started');
}
