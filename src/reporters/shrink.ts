import type { Audit } from '../audit/run/audit';
import type { ChosenChange } from '../shrink';
import { firstToMove, type ListedSection } from '../shrink/list';
import { whereDocumentsGo } from '../shrink/sources';
import { groupBy } from '../text/collections';
import { formatNumber, listOf, plural, shorten } from '../text/words';
import { table } from './table';
import { type Colors, inertLine } from './terminal';

const MOST_PATHS = 4;
const MOST_OBLIGATIONS = 3;
const LONGEST_DETAIL = 140;

/** A word as a POSIX shell takes it. */
export function shellWord(word: string): string {
  return /^[\w./+=,@:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** What a report ends with. */
export interface NextCall {
  /** `ctxtare shrink` with the folder and the flags in force. */
  call: string;
  /** The section to show a move with. */
  section: string | undefined;
}

function moveRow({ call, section }: NextCall): string[][] {
  return section === undefined ? [] : [['Move one section:', `${call} --move ${shellWord(section)}`]];
}

export function renderNextCall(next: NextCall): string[] {
  return table([...moveRow(next), ['Choose among all:', next.call]], 'll').map(inertLine);
}

/** What a subsection shows is not repeated for the section around it. */
function detailsOf(listed: ListedSection, inner: readonly ListedSection[]): string[] {
  const { copies, suggestions = [], fixed } = listed;
  const own = (key: 'citedPaths' | 'obligations') =>
    listed[key].filter((item) => !inner.some((one) => one[key].includes(item)));
  const [paths, obligations] = [own('citedPaths'), own('obligations')];
  const unshown = obligations.length - MOST_OBLIGATIONS;
  return [
    ...(inner.length > 0 ? [`holds ${plural(inner.length, 'listed section')}`] : []),
    ...(copies ? [`also in ${listOf(copies)}`] : []),
    ...(fixed ? [`cannot be taken out whole: ${fixed}`] : []),
    ...(paths.length > 0 ? [`cites ${listOf(paths, MOST_PATHS)}`] : []),
    ...obligations.slice(0, MOST_OBLIGATIONS).map((sentence) => `obliges: ${shorten(sentence, LONGEST_DETAIL)}`),
    ...(unshown > 0 ? [`and ${plural(unshown, 'more obligation')}`] : []),
    ...suggestions.map((suggestion) => `suggestion: ${suggestion}`),
  ];
}

/** Up to a cut, a move saves that agent nothing: it makes room for text that the agent lacks now. */
function describeCuts({ inUse }: Audit): string[] {
  return inUse.flatMap(({ harness, context }) =>
    context.faults.flatMap(({ kind, file, range }) =>
      kind === 'cut' && file && range
        ? inertLine(
            `${harness.label} stops reading ${file.path} at line ${file.lines.lineAt(range.start)}; what you move makes room for the rest.`,
          )
        : [],
    ),
  );
}

export function renderSections(audit: Audit, sections: readonly ListedSection[], call: string, colors: Colors): string {
  const totals = audit.inUse.map((agent) => {
    const { harness, tokenizer } = agent;
    const total = formatNumber(agent.total('resident'));
    return colors.bold(`${harness.label} sends ${tokenizer.exact ? '' : 'about '}${total} tokens with every request`);
  });
  if (sections.length === 0) return [...totals, 'No section or description is resident.'].join('\n');
  const rows = sections.map(({ tokens, line, endLine, readers, section }) => [
    formatNumber(tokens),
    `${line}-${endLine}`,
    readers.join(','),
    inertLine(section),
  ]);
  const [header = '', ...lines] = table([['Tokens', 'Lines', 'Readers', 'Section'], ...rows], 'rlll');
  const innerOf = groupBy(sections, ({ within }) => within);
  const body = sections.flatMap((listed, index) => [
    lines[index] ?? '',
    ...detailsOf(listed, innerOf.get(listed.section) ?? []).map((detail) => `        ${colors.dim(inertLine(detail))}`),
  ]);
  const calls = [
    ...moveRow({ call, section: firstToMove(sections) }).map(([label = '', move]) => [label, `${move} --when 'you …'`]),
    ['Choose many:', `${call} --json > choices.json, edit it, then ${call} --choices choices.json`],
    ['Ask an agent:', `${call} --ask AGENT`],
  ];
  return [
    ...totals,
    ...describeCuts(audit),
    colors.dim("A section's tokens are its first reader's, and include its subsections."),
    '',
    colors.dim(header),
    ...body,
    '',
    ...whereDocumentsGo(audit).map(inertLine),
    ...table(calls, 'll').map(inertLine),
  ].join('\n');
}

/** A line on a change, then a line for each thing that it loses. */
export function describeChange({ section, action, path, tokens, destination, lost }: ChosenChange): string[] {
  const copy = section.startsWith(path) ? '' : ` in ${path}`;
  const where = destination
    ? `${destination.path === path ? '' : ` to ${destination.path}`}${destination.trigger ? `, read ${destination.trigger}` : ''}`
    : '';
  const saving = tokens >= 0 ? `saves ${plural(tokens, 'token')}` : `adds ${plural(-tokens, 'token')}`;
  const losses = lost
    ? [
        ...lost.commands.map((command) => `the command ${command}`),
        ...lost.paths.map((own) => `the path ${own}`),
        ...(lost.names.length > 0 ? [`the ${lost.names.length > 1 ? 'names' : 'name'} ${lost.names.join(', ')}`] : []),
        ...lost.obligations.map((sentence) => `the obligation "${sentence}"`),
      ]
    : [];
  return [`${action} ${section}${copy}${where}: ${saving}`, ...losses.map((loss) => `  loses ${loss}`)];
}
