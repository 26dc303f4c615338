import { join } from 'node:path';
import { PROJECT } from '../support/sandbox';

export function runScript(box, script, args) {
  const tsx = join(PROJECT, 'node_modules/tsx/dist/cli.mjs');
  return box.spawn(process.execPath, [tsx, join(PROJECT, 'calibration', script), ...args]);
}

export function tsv(...rows) {
  return rows.map((row) => `${row.join('\t')}\n`).join('');
}

export function listOfRepositories(...rows) {
  return tsv(['repo', 'commit', 'licence', 'kind', 'half'], ...rows);
}
