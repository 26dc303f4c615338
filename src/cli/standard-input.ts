import { fstatSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { describeError, InputError } from '../errors';

/** Reads standard input to its end. It goes through the stream, because a direct read fails on a non-blocking pipe. */
export async function readStandardInput(): Promise<Buffer> {
  try {
    // Node.js would present a folder as an empty stream.
    if (fstatSync(0).isDirectory()) throw new Error('it is a folder');
    return await buffer(process.stdin);
  } catch (error) {
    throw new InputError(`cannot read standard input: ${describeError(error)}`);
  }
}
