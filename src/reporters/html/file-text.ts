import type { Severity } from '../../../rules/rule';
import type { Finding } from '../../audit/run/findings';
import type { CountedEntry, Measurement } from '../../audit/run/measure';
import { groupBy } from '../../text/collections';
import { clipRanges, mergeRanges, type Range } from '../../text/ranges';
import { maskSecrets, maskSecretsKeepingLines } from '../../text/secrets';
import { plural } from '../../text/words';
import type { SourceFile } from '../../workspace/source-file';
import { agentLabel } from '../figures';
import { adviceOf } from '../overview';
import type { ListedFile } from './listed-files';
import { type Content, type Html, html } from './page';
import { sentence, severityBadge } from './parts';

/** Sorted, disjoint ranges, and the class that marks them. */
type Layer = [name: string, ranges: Range[]];

const MOST_NOTES = 200;

function maskLines(file: SourceFile): string[] {
  return maskSecretsKeepingLines(file.text).split(/\r?\n/);
}

/** A line with credentials masked. The whole file is masked, since a key's later lines are secret only after its first. */
export function maskedLine(file: SourceFile, line: number): string {
  return file.memo(maskLines)[line - 1] ?? '';
}

function markedLine(file: SourceFile, line: number, layers: Layer[]): Content {
  const text = maskedLine(file, line);
  const start = file.lines.startOf(line);
  const source = file.lines.textOf(line);
  const whole = { start, end: start + source.length };
  const own = layers
    .map(([name, ranges]): Layer => [name, clipRanges(ranges, whole)])
    .filter(([, ranges]) => ranges.length > 0);
  if (own.length === 0) return text;
  const span = (part: string, marks: Layer[]) =>
    marks.length > 0 ? html`<span class="${marks.map(([name]) => name).join(' ')}">${part}</span>` : part;
  // Masking moves the columns.
  if (text !== source) return span(text, own);
  const edges = own.flatMap(([, ranges]) => ranges.flatMap((range) => [range.start, range.end]));
  const cuts = [...new Set([whole.start, ...edges, whole.end])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const part = { start: cuts[index] as number, end };
    return span(
      file.slice(part),
      own.filter(([, ranges]) => clipRanges(ranges, part).length > 0),
    );
  });
}

/** The parts that an agent drops of a file whose start it sends. */
function cutOffs({ readers }: ListedFile): { agent: Measurement; entry: CountedEntry; ranges: Range[] }[] {
  return [...readers].flatMap(([agent, entries]) =>
    entries.flatMap((entry) => {
      const { ranges = [] } = entry;
      const sendsEarlier = (other: CountedEntry) =>
        (other.class === 'resident' || other.class === 'onDemand') &&
        (other.ranges?.[0]?.start ?? Infinity) < (ranges[0]?.start ?? 0);
      return entry.class === 'dropped' && entries.some(sendsEarlier) ? [{ agent, entry, ranges }] : [];
    }),
  );
}

function noteOn(finding: Finding, isNew: boolean): Html {
  const { severity, message, rule } = finding;
  return html`<div class="note ${severity}">${isNew && html`<span class="badge">new</span> `}${severityBadge(severity)} ${sentence(message)}. <span class="muted">${sentence(adviceOf(finding))} <code>${rule}</code></span></div>`;
}

/** The gravest finding that covers each line. The findings come gravest first. */
function severityByLine(findings: Finding[], lastLine: number): Map<number, Severity> {
  const severities = new Map<number, Severity>();
  for (const { line, endLine, severity } of findings.toReversed()) {
    for (let at = line; at <= Math.min(endLine, lastLine); at++) severities.set(at, severity);
  }
  return severities;
}

/** A file's text with its findings, cut-offs and stripped parts marked. */
export function renderFileText(listed: ListedFile, added: ReadonlySet<Finding>): Html {
  const { file, id, readers, shownLines } = listed;
  const findings = listed.findings.slice(0, MOST_NOTES);
  const cuts = cutOffs(listed);
  const [firstReader] = readers.keys();
  const layers: Layer[] = [
    ['hit', mergeRanges(findings.flatMap(({ range, line, endLine }) => (range && line === endLine ? range : [])))],
    ['lost', mergeRanges(cuts.flatMap(({ ranges }) => ranges))],
    ['stripped', mergeRanges((firstReader && listed.stripped.get(firstReader)?.flat()) ?? [])],
  ];
  const severities = severityByLine(findings, shownLines);
  const notes = groupBy(findings, ({ line }) => line);
  const banners = groupBy(cuts, ({ ranges }) => file.lines.lineAt(ranges[0]?.start ?? 0));
  const lines = Array.from({ length: shownLines }, (_, index) => {
    const line = index + 1;
    const severity = severities.get(line);
    return [
      banners
        .get(line)
        ?.map(
          ({ agent, entry }) =>
            html`<div class="note cut"><strong>${agentLabel(agent.harness)} stops reading here.</strong> ${plural(entry.tokens, 'token')} never sent: ${maskSecrets(entry.reason)}.</div>`,
        ),
      html`<p id="${id}-${line}"${severity && html` class="${severity}"`}>${markedLine(file, line, layers)}</p>`,
      notes.get(line)?.map((finding) => noteOn(finding, added.has(finding))),
    ];
  });
  return html`<div class="source" role="group" aria-label="Text of ${maskSecrets(file.path)}" tabindex="0">${lines}</div>`;
}
