import { writeSync } from 'node:fs';
import { describeError, errorCode, InputError } from '../errors';
import { type Colors, colorsFor, inertLine } from '../reporters/terminal';
import { mayBeTerminal } from './devices';
import { writeOutput } from './write-output';

const DESCRIPTORS = { stdout: 1, stderr: 2 };
const FULL_PIPE_WAIT_MS = 2;
type Stream = keyof typeof DESCRIPTORS;

/** Touching `process.stdout` loads Node's streams and sockets, which takes 5 ms that only a terminal needs. */
export function isTerminal(stream: Stream): boolean {
  return mayBeTerminal(DESCRIPTORS[stream]) && process[stream].isTTY === true;
}

/** The colours for a result that goes to stdout, or to the file that `--output` names. */
export function resultColors(output?: string): Colors {
  return colorsFor({ isTTY: output === undefined && isTerminal('stdout') });
}

/** Returns once all is written, so that a large output arrives whole. */
export function write(stream: Stream, content: string | Uint8Array): void {
  if (isTerminal(stream)) {
    process[stream].write(content);
    return;
  }
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(DESCRIPTORS[stream], bytes, written);
    } catch (error) {
      const code = errorCode(error);
      // A reader such as `head` has seen enough, and there is nowhere to report a failure of stderr.
      if (code === 'EPIPE' || code === 'EOF' || (stream === 'stderr' && code !== 'EAGAIN')) return;
      if (code !== 'EAGAIN') throw new InputError(`cannot write the output: ${describeError(error)}`);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, FULL_PIPE_WAIT_MS);
    }
  }
}

function asLines(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}

/** Results go to stdout. */
export function print(text: string): void {
  write('stdout', asLines(text));
}

/** Prints a result, or writes it to the file that `--output` names. */
export function deliver(text: string, output: string | undefined): void {
  if (output === undefined) print(text);
  else writeOutput(output, asLines(text));
}

/** Notes and errors go to stderr, a line each. */
export function note(message: string): void {
  write('stderr', `ctxtare: ${inertLine(message)}\n`);
}
