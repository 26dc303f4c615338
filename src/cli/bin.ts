#!/usr/bin/env node
import { describeError, errorCode } from '../errors';
import { EXIT } from './exit';
import { main } from './main';
import { note } from './output';

for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    // A reader such as `head` has seen enough.
    if (errorCode(error) === 'EPIPE') process.exit();
    if (stream === process.stdout) note(`could not write the output: ${describeError(error)}`);
    process.exit(EXIT.badInput);
  });
}

// Setting the code, not calling exit, lets a large output drain through a pipe.
main(process.argv.slice(2)).then((code) => {
  process.exitCode = code;
});
