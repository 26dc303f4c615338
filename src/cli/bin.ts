#!/usr/bin/env node
import { tuneForShortRun } from './engine';

tuneForShortRun();
const { main } = require('./main') as typeof import('./main');
main(process.argv.slice(2)).then((code) => {
  process.exitCode = code;
  // Left to end by itself, Node waits for the optimiser and takes the heap apart.
  process.once('beforeExit', () => process.exit());
});
