import { groupBy } from '../text/collections';
import { formatNumber, plural } from '../text/words';
import { accountedFor, omissionOf } from '../transcripts/prune/conversation';
import { type Choices, type Form, GAP_MARK } from '../transcripts/prune/fit';
import type { Handoff, HandoffLayout, HandoffOptions } from '../transcripts/prune/handoff';
import { type HandoffOmission, type HandoffSection, type Piece, SECTIONS } from '../transcripts/prune/pieces';
import { inertLine, inertText } from './terminal';

const HEADINGS: Record<HandoffSection, string> = {
  task: 'Current task',
  done: 'Done',
  inProgress: 'In progress',
  keyContext: 'Key context',
  decisions: 'Decisions',
  files: 'Files to read next',
};

const OMISSIONS: [HandoffOmission, one: string, many: string][] = [
  ['superseded', 'superseded read or result', 'superseded reads and results'],
  ['failed', 'failed attempt', 'failed attempts'],
  ['toolOutput', 'old tool result', 'old tool results'],
  ['narration', 'progress note', 'progress notes'],
  ['repeated', 'repeat', 'repeats'],
  ['rewound', 'item that was taken back', 'items that were taken back'],
  ['budget', 'item that did not fit', 'items that did not fit'],
];

function backticksFor(text: string, least: number): string {
  let longest = 0;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  return '`'.repeat(Math.max(least, longest + 1));
}

function fenced(text: string): string {
  const fence = backticksFor(text, 3);
  return `${fence}\n${inertText(text)}\n${fence}`;
}

function codeSpan(text: string): string {
  const ticks = backticksFor(text, 1);
  const padding = ticks.length > 1 ? ' ' : '';
  return ticks + padding + inertLine(text) + padding + ticks;
}

/** A plain line is quoted. Anything that Markdown would act on is fenced, so that it stays word for word and inert. */
function quoted(text: string): string {
  return /^[\p{L}\p{N}/"'(]/u.test(text) && !/[\n\r<]|\]\(|\]:/.test(text) ? `> ${inertText(text)}` : fenced(text);
}

function withGap({ text, tail }: Form, write: (part: string) => string): string {
  return tail === undefined ? write(text) : [write(text), GAP_MARK, ...(tail ? [write(tail)] : [])].join('\n\n');
}

function labelOf({ kind, role }: Piece): string {
  if (kind === 'summary') return "The agent's summary:\n";
  if (kind === 'instruction') return 'Standing instruction:\n';
  if (kind === 'task') return '';
  return { system: 'System:\n', user: 'User:\n', assistant: 'Agent:\n' }[role];
}

function callText(verb: string, form: Form): string {
  const isLine = form.tail === undefined && !form.text.includes('\n');
  const call = isLine ? `${verb} ${codeSpan(form.text)}` : `${verb}:\n${withGap(form, fenced)}`;
  if (form.output === undefined) return call;
  return `${call}\n${form.action === 'keep' ? 'Output' : 'End of the output'}:\n${fenced(form.output)}`;
}

function pieceText(piece: Piece, form: Form): string {
  switch (piece.kind) {
    case 'read':
      return `- ${codeSpan(form.text)}\n`;
    case 'edit':
      return `- ${codeSpan(form.text)} (edited)\n`;
    case 'step':
      return `${piece.section === 'done' ? 'Finished step' : 'Open step'}:\n${quoted(form.text)}\n\n`;
    case 'command':
      return `${callText(piece.section === 'done' ? 'Ran' : 'Started', form)}\n\n`;
    case 'failure':
      return `${callText('Failed when last run', form)}\n\n`;
    case 'tool':
      return `${callText('Called', form)}\n\n`;
    default:
      return `${labelOf(piece)}${withGap(form, quoted)}\n\n`;
  }
}

function leftOut(pieces: readonly Piece[], choices: Choices<Piece>, compact: boolean): string {
  const discarded = pieces.filter((piece) => !choices.has(piece));
  if (compact) return `Left out: ${formatNumber(discarded.length)} of ${plural(pieces.length, 'item')}.\n`;
  const byReason = groupBy(discarded, omissionOf);
  const parts = OMISSIONS.flatMap(([reason, one, many]) => {
    const count = byReason.get(reason)?.length;
    return count ? [plural(count, one, many)] : [];
  });
  if (pieces.some(({ kind }) => kind === 'read' || kind === 'edit')) parts.unshift('file contents');
  const condensed = [...choices.values()].filter(({ action }) => action === 'condense').length;
  if (condensed > 0) parts.push(`the rest of ${plural(condensed, 'condensed item')}`);
  return `Left out: ${parts.join(', ') || 'nothing'}.\n`;
}

/** Files that were edited come first, and the most recent first among equals. */
function inReadingOrder(files: readonly Piece[]): Piece[] {
  return files.toReversed().sort((a, b) => Number(b.kind === 'edit') - Number(a.kind === 'edit'));
}

export const MARKDOWN_HANDOFF: HandoffLayout = {
  piece: pieceText,
  document(pieces, choices, compact) {
    const bySection = groupBy(
      pieces.filter((piece) => choices.has(piece)),
      (piece) => piece.section,
    );
    const sections = SECTIONS.flatMap((section) => {
      const members = bySection.get(section) ?? [];
      if (compact && members.length === 0) return [];
      const ordered = section === 'files' ? inReadingOrder(members) : members;
      const body = ordered.map((piece) => pieceText(piece, choices.get(piece) as Form)).join('');
      return [`## ${HEADINGS[section]}\n\n${body.trimEnd() || '(nothing kept)'}\n\n`];
    });
    return `${compact ? '' : '# Handoff\n\n'}${sections.join('')}${leftOut(accountedFor(pieces, choices), choices, compact)}`;
  },
};

export function handoffJson(handoff: Handoff, { budget, tokenizer: { id, exact } }: HandoffOptions): string {
  return JSON.stringify({ schemaVersion: 1, tokenizer: { id, exact }, budget, ...handoff }, null, 2);
}
