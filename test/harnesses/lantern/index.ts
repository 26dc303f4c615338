import { modelOrAny } from '../../../src/harnesses/any-model';
import { Ledger } from '../../../src/harnesses/ledger';
import { holdsAny } from '../../../src/harnesses/signs';
import { childOf } from '../../../src/workspace/paths';

/** An invented agent, which reads LANTERN.md where it starts. */
export const lantern = {
  id: 'lantern',
  label: 'Lantern',
  evidence: 'documented',
  docsUrl: 'https://lantern.test/docs',
  defaultModel: modelOrAny(),
  hasSigns: (workspace, folder) => holdsAny(workspace, folder, ['LANTERN.md', '.lantern']),
  claims: (path) => (/(?:^|\/)LANTERN\.md$/.test(path) ? 'instructions' : undefined),
  load(start) {
    const ledger = new Ledger(start);
    const path = childOf(start.cwd, 'LANTERN.md');
    const file = start.workspace.read(path);
    if (file) ledger.addFile(path, file, { kind: 'instructions', class: 'resident', reason: 'it lights the way' });
    return ledger.close(ledger.chooseModel(modelOrAny()), undefined);
  },
  places: { instructions: ['LANTERN.md'], loadsDeeperFiles: false, expandsImports: false, settingsFolder: '.lantern' },
};
