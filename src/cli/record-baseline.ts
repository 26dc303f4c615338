import type { Audit } from '../audit/run/audit';
import type { ConfigInUse } from '../config/config';
import { LOSS } from '../gate/findings';
import { record } from '../gate/record';
import { listOf, plural } from '../text/words';
import { note } from './output';
import { writeOutput } from './write-output';

export function recordBaseline(compared: Audit, config: ConfigInUse, path: string): void {
  const audit = { ...compared, findings: compared.findings.filter(({ rule }) => rule !== LOSS) };
  const { workspace, inUse, findings } = audit;
  if (workspace.gaps.some(({ failed }) => failed)) {
    note(`${path} was not written, since a baseline must not rest on files that could not be read`);
    return;
  }
  writeOutput(path, `${JSON.stringify(record(audit, config), null, 2)}\n`);
  note(`recorded ${plural(findings.length, 'finding')} in ${path}`);
  const resident = inUse.flatMap(({ context }) =>
    context.entries.filter((entry) => entry.class === 'resident' && entry.file),
  );
  const ignored = new Set(resident.map((entry) => entry.path).filter((own) => workspace.tree.isIgnored(own)));
  if (ignored.size > 0)
    note(`the baseline counts ${listOf([...ignored], 3)}, which git ignores and a CI checkout may lack`);
}
