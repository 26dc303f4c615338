import { basename, dirname, relative } from '../workspace/paths';
import type { Ledger } from './ledger';
import { filesBelow } from './walk';

/** Adds the instruction files in folders below the working folder. `reason` gets the way to the folder. */
export function addDeeperFiles(ledger: Ledger, names: readonly string[], reason: (folder: string) => string): void {
  const { workspace, cwd } = ledger;
  const seen = new Set(ledger.entries.map(({ file }) => file));
  for (const path of filesBelow(workspace, cwd, names)) {
    const folder = relative(cwd, dirname(path));
    // An agent's settings folder is not a place where anyone works.
    const file = ledger.start.settingsFolders.includes(basename(folder)) ? undefined : workspace.read(path);
    if (!file || seen.has(file)) continue;
    seen.add(file);
    ledger.addFile(path, file, {
      kind: 'instructions',
      class: 'onDemand',
      reason: reason(`${folder}/`),
      loadsIn: dirname(path),
    });
  }
}
