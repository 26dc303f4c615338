import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

// Biome's plugins cannot see comments, so this check reads the files as text.
const SOURCE_FOLDERS = ['src', 'rules', 'scripts', 'calibration'];
const MARKER = /\b(TODO|FIXME)\b/;

for (const folder of SOURCE_FOLDERS.filter(existsSync)) {
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.ts')) continue;
    const file = join(folder, name);
    for (const [index, line] of readFileSync(file, 'utf8').split('\n').entries()) {
      if (!MARKER.test(line)) continue;
      console.error(`${file}:${index + 1}: finish the work, or state the limit in the docs: ${line.trim()}`);
      process.exitCode = 1;
    }
  }
}
