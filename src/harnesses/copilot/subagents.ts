import { stringAt, valueAt } from '../../text/collections';
import { compareText } from '../../text/words';
import { join, relative } from '../../workspace/paths';
import { fieldRejection } from '../front-matter-faults';
import type { Ledger } from '../ledger';
import { addListed, addRejected, addUnlisted, firstOfEachName, type Listable, type Named } from '../listings';
import type { Table } from '../shapes/table';
import { walkFiles } from '../walk';
import { readHeader } from './front-matter';
import type { Places } from './places';
import { subagentHeader } from './shapes';

/** Its `name` is the file's, by which two of them clash; `label` is what the model is told. */
interface Subagent extends Named {
  label: string;
  description: string;
  isManual: boolean;
}

const HEADER: Table = { shape: subagentHeader, recording: 'agent-fields', firstChecked: /./ };
/** The recorded size of the heading above the user's subagents. */
const HEADING_CHARACTERS = 31;

function subagentsIn(ledger: Ledger, folder: string, isBorrowed: boolean): Subagent[] {
  const paths = walkFiles(ledger.workspace, folder, { enters: (name) => !name.startsWith('.') });
  return paths.flatMap((path) => {
    const file = path.endsWith('.md') ? ledger.workspace.read(path) : undefined;
    if (!file) return [];
    // A plain .md without front matter is a note beside the subagents.
    const item: Listable = {
      kind: 'agent',
      path,
      file,
      isBorrowed: isBorrowed || (!file.frontMatter && !path.endsWith('.agent.md')),
    };
    const header = readHeader(file, HEADER);
    const data = header.rejection ? undefined : header.data;
    const description = stringAt(data, 'description');
    if (description === undefined) {
      const missing = fieldRejection(
        file,
        'description',
        'it has no `description`',
        'Add one that says when to use the subagent.',
        'commands-and-agents',
      );
      addRejected(ledger, item, header.rejection ?? missing);
      return [];
    }
    if (!header.rejection && !isBorrowed) ledger.fault(...header.faults);
    const name = relative(folder, path)
      .replace(/(?:\.agent)?\.md$/, '')
      .replaceAll('/', '--');
    const isManual = valueAt(data, 'disable-model-invocation') === true || valueAt(data, 'infer') === false;
    return { ...item, name, label: stringAt(data, 'name') || name, description, isManual };
  });
}

export function loadSubagents(ledger: Ledger, { home, upwards, claudeUpwards }: Places): void {
  const found = [
    ...(home ? subagentsIn(ledger, join(home, 'agents'), false) : []),
    ...upwards.flatMap((folder) => subagentsIn(ledger, join(folder, '.github/agents'), false)),
    ...claudeUpwards.flatMap((folder) => subagentsIn(ledger, join(folder, '.claude/agents'), true)),
  ];
  const subagents = firstOfEachName(ledger, found, 'agents').sort(
    (a, b) => compareText(a.label, b.label) || compareText(a.name, b.name),
  );
  for (const { label, description, isManual, ...subagent } of subagents) {
    const named = { ...subagent, name: label };
    if (isManual) {
      addUnlisted(ledger, named, {
        reason: 'not listed: only the user can start it',
        remedy: 'Remove disable-model-invocation or infer.',
      });
      continue;
    }
    addListed(
      ledger,
      named,
      `- **${label}**: ${description}\n\n`,
      `disable-model-invocation: true in ${subagent.file.path}`,
    );
  }
  const names = subagents.flatMap(({ label, isManual }) => (isManual ? [] : label));
  const reason = 'the choices of the tool that starts subagents';
  if (names.length === 0) return;
  ledger.frame(HEADING_CHARACTERS);
  ledger.add({
    path: '.',
    kind: 'framing',
    class: 'resident',
    reason,
    text: `${JSON.stringify(names).slice(1, -1)}\n`,
  });
}
