#!/usr/bin/env node
import { tuneForShortRun } from './engine';

tuneForShortRun();
const { main } = require('./main') as typeof import('./main');
main(process.argv.slice(2)).then((code) => {
  process.exitCode = code;
});
