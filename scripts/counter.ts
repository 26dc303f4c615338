import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';

export const COUNTER_SOURCE = 'src/tokens/wasm';

function run(tool: string, args: string[]): string {
  const path = `node_modules/${tool}`;
  return execFileSync(process.execPath, [path, ...args], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function compile(path: string, features: string[]): void {
  // The counter's addresses are signed 32-bit numbers, so its memory ends a page short of 2 GiB.
  const options = ['-O3', '--runtime', 'stub', '--initialMemory', '1', '--maximumMemory', '32767'];
  run('assemblyscript/bin/asc.js', [`${COUNTER_SOURCE}/index.ts`, '--outFile', path, ...options, ...features]);
}

/** V8 does not hold shared memory against the heap, whose limit the table would otherwise pass in every audit. */
export function compileCounter(path: string): void {
  compile(path, ['--sharedMemory', '--enable', 'threads']);
}

export function compileSpareCounter(path: string): void {
  // The translator, which comes with the compiler, goes by the file's ending.
  const binary = `${path}.wasm`;
  compile(binary, []);
  const translated = run('binaryen/bin/wasm2js', [binary, '--emscripten', '-O']);
  rmSync(binary);
  writeFileSync(path, `${translated}\nmodule.exports = () => instantiate({});\n`);
}
