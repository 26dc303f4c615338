import { dataPath, readDataFile } from './data-file';
import { COUNTER_FILE, SPARE_COUNTER_FILE } from './table-format';
import type * as exported from './wasm';

export type Counter = typeof exported & { memory: { buffer: ArrayBufferLike } };

/** Node's types leave this global out. `node --jitless` has none. */
declare const WebAssembly:
  | { Module: new (code: Uint8Array) => object; Instance: new (module: object) => { exports: Counter } }
  | undefined;

/** The same program in JavaScript: slower, but it runs anywhere. */
export function startSpareCounter(): Counter {
  const { createRequire } = require('node:module') as typeof import('node:module');
  const path = dataPath(SPARE_COUNTER_FILE);
  return (createRequire(path)(path) as () => Counter)();
}

/** Tokens are counted in WebAssembly, since an audit is over before the engine has made JavaScript quick. */
export function startCounter(): Counter {
  if (typeof WebAssembly === 'undefined') return startSpareCounter();
  const compiled = new WebAssembly.Module(readDataFile(COUNTER_FILE));
  try {
    return new WebAssembly.Instance(compiled).exports;
  } catch (error) {
    // An instance sets aside 10 GB of addresses, which `ulimit -v` may refuse.
    if (error instanceof RangeError) return startSpareCounter();
    throw error;
  }
}
