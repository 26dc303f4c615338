import type { Audit } from '../audit/run/audit';
import { harnessNamed } from '../audit/run/select-agents';
import type { FolderReport } from '../audit/views/folders';
import { formatNumber } from '../text/words';
import { agentLabel, indent, type TextOptions } from './figures';
import { countFindings } from './findings';
import { table } from './table';
import { inertLine } from './terminal';

/** The resident total from each folder of a monorepo. */
export function renderFolders(
  folders: FolderReport[],
  { findings, agents: [first] }: Audit,
  { colors }: TextOptions,
): string[] {
  const ids = [
    ...new Set([first.harness.id, ...folders.flatMap(({ agents }) => agents.map(({ harness }) => harness))]),
  ];
  const rows = folders.map(({ cwd, agents, findings: own }) => {
    const cells = ids
      .map((id) => agents.find(({ harness }) => harness === id))
      .map((agent) => (agent ? formatNumber(agent.resident) : '-'));
    const onlyHere = findings.filter(({ fingerprint }) => own.includes(fingerprint));
    const remark = onlyHere.length > 0 ? `  ${colors.yellow(`${countFindings(onlyHere)} only from here`)}` : '';
    return [...cells, inertLine(cwd === '.' ? '. (the root)' : cwd) + remark];
  });
  const header = [...ids.map((id) => agentLabel(harnessNamed(id))), 'working folder'].map(colors.dim);
  return [
    colors.bold('Resident tokens, by the folder in which the agent starts'),
    colors.dim(
      `Each agent in its own tokens; for ${first.harness.label}, ${first.tokenizer.label}, ${first.tokenizer.accuracy}.`,
    ),
    '',
    ...indent(table([header, ...rows], `${'r'.repeat(ids.length)}l`)),
    '',
  ];
}
