import type { Audit } from '../audit/run/audit';
import { documentsOf, isProse, isSent } from '../harnesses/documents';
import { groupBy, sum } from '../text/collections';
import { clipRanges, mergeRanges, subtractRanges, textOf } from '../text/ranges';
import { maskSecrets } from '../text/secrets';
import { compareText } from '../text/words';
import type { TokenizerId } from '../tokens';
import { Overlay } from '../workspace/overlay';
import { type Action, type Change, type Omission, type PatchOptions, type Projection, planPatch } from '.';
import { itemOf } from './items';
import { needsJudgement, Selection } from './select';

/** A long stretch of prose that only a writer can condense. */
export interface Advice {
  path: string;
  line: number;
  endLine: number;
  title: string;
  tokens: number;
}

/** The JSON of `ctxtare plan`. Keys are only ever added. */
export interface Plan {
  schemaVersion: 1;
  harness: string;
  tokenizer: { id: TokenizerId; exact: boolean };
  /** By action, in the order of `ACTIONS`, then by saving. */
  changes: Change[];
  omissions: Omission[];
  advice: Advice[];
  /** What the whole patch saves the first agent, by a second audit; not the sum of the changes. */
  total: number;
  projection: Projection;
  /** The same for each agent in use. */
  agents: ({ harness: string; label: string; exact: boolean } & Projection)[];
}

export const ACTIONS: readonly Action[] = ['delete', 'move', 'archive', 'repair', 'reference'];
const WORDY_TOKENS = 250;

function bySaving(a: Advice | Change, b: Advice | Change): number {
  return b.tokens - a.tokens || compareText(a.path, b.path) || a.line - b.line;
}

/** Sections with much prose of their own that the patch leaves in place. */
function wordySections({ agents: [agent] }: Audit, changes: readonly Change[]): Advice[] {
  const byPath = groupBy(changes, ({ path }) => path);
  const documents = documentsOf(agent).filter((document) => document.class === 'resident' && isProse(document));
  return documents.flatMap((document) => {
    const { file } = document;
    const removals = (byPath.get(file.path) ?? []).filter(({ action }) => action !== 'repair');
    const going = mergeRanges(removals.map(({ line, endLine }) => file.lines.rangeOf(line, endLine)));
    const { blocks: all, sections } = file.markdown;
    const opening = { heading: undefined, blocks: all.filter(({ end }) => end <= (sections[0]?.start ?? end)) };
    return [opening, ...sections].flatMap(({ heading, blocks }) => {
      const prose = blocks
        .filter((block) => ['paragraph', 'list', 'quote'].includes(block.type) && isSent(document, block))
        .flatMap((block) => subtractRanges(block, clipRanges(going, block)));
      const tokens = agent.tokenizer.count(textOf(file.text, prose));
      const [line, endLine] = [(heading ?? blocks[0])?.line ?? 1, blocks.at(-1)?.endLine ?? 1];
      const title = maskSecrets(heading?.content ?? 'the opening');
      return tokens >= WORDY_TOKENS ? [{ path: file.path, line, endLine, title, tokens }] : [];
    });
  });
}

export function savingOf(changes: readonly Change[]): number {
  return sum(changes.map(({ tokens }) => tokens));
}

/** The changes of a patch for review, with what is left to a person. */
export function makePlan(audit: Audit, options: PatchOptions = {}): Plan {
  const { changes, omissions, projection, outcome } = planPatch(audit, options);
  const selection = new Selection(options);
  const unchanged = { audit, overlay: new Overlay(audit.workspace.fileSystem) };
  const byPath = groupBy(changes, ({ path }) => path);
  const automatic = new Set(selection.from(audit, true).map(({ fingerprint }) => fingerprint));
  const toJudge = selection
    .covered(audit.findings, true)
    .filter(({ fingerprint }) => !automatic.has(fingerprint))
    .filter(({ path, line, endLine }) => !byPath.get(path)?.some((own) => own.line <= line && endLine <= own.endLine))
    .map((finding) => ({
      ...itemOf(unchanged, finding),
      reason: needsJudgement(finding) ? 'it rests on a judgement of prose' : 'it needs your choice',
    }));
  const [{ harness, tokenizer }] = audit.agents;
  return {
    schemaVersion: 1,
    harness: harness.id,
    tokenizer: { id: tokenizer.id, exact: tokenizer.exact },
    changes: changes.toSorted((a, b) => ACTIONS.indexOf(a.action) - ACTIONS.indexOf(b.action) || bySaving(a, b)),
    omissions: [...omissions, ...toJudge].sort(bySaving),
    advice: options.only?.length ? [] : wordySections(audit, changes).sort(bySaving),
    total: projection.before - projection.after,
    projection,
    agents: projectionsOf(audit, outcome),
  };
}

/** The resident tokens of each agent in use, before and after a patch. */
export function projectionsOf(before: Audit, after: Audit): Plan['agents'] {
  return before.inUse.map((agent, index) => ({
    harness: agent.harness.id,
    label: agent.harness.label,
    exact: agent.tokenizer.exact,
    before: agent.total('resident'),
    after: (after.inUse[index] ?? agent).total('resident'),
  }));
}
