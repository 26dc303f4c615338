import { runsToDelete, SIZEABLE, type Survey } from '../../src/prose/claims';
import { byReach, type Copy, placeOf, standsFor, wholeCopies } from '../../src/prose/copies';
import { type Passage, sizeOf } from '../../src/prose/passage';
import { cached } from '../../src/text/collections';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';
import { nearRepeat } from './near-repeat';

const SHORTEST_LINE = 12;
const SHORTEST_RUN = 40;
const MOST_CANDIDATES = 4;
const RULE = 'Amounts are whole cents everywhere; convert them only when rendering.\n';

function spellingOf({ text, isProse }: Passage): string {
  return isProse
    ? text
        .replace(/\*\*/g, '')
        .replace(/\s+/g, ' ')
        .replace(/[.。]$/, '')
    : text;
}

const originalsBySurvey = () => new WeakMap<Survey, Map<Passage, Copy>>();

/** For each passage that repeats another, the copy to keep. */
function originals(survey: Survey): Map<Passage, Copy> {
  return cached(survey.workspace.memo(originalsBySurvey), survey, () => {
    const kept = new Map<string, Copy[]>();
    const found = new Map<Passage, Copy>();
    for (const page of byReach(survey)) {
      if (wholeCopies(survey).has(page)) continue;
      const leads = new Set(page.groups.map(({ setting }) => setting));
      for (const passage of page.passages) {
        if (passage.size < SHORTEST_LINE || leads.has(passage)) continue;
        const candidates = cached(kept, spellingOf(passage), () => []);
        const original = candidates.find((copy) => standsFor(copy, { page, passage }, survey));
        if (original) found.set(passage, original);
        else if (candidates.length < MOST_CANDIDATES) candidates.push({ page, passage });
      }
    }
    return found;
  });
}

export const repeat: Detector = {
  name: 'redundant/repeat',
  variants: [nearRepeat],
  formerNames: ['redundant/readme'],
  summary: 'A passage is sent twice, in the same or nearly the same words',
  severity: 'info',
  evidence: 'enforced',
  source: SOURCES.claudeCosts,
  why: 'Both copies are paid for in every request, and sooner or later only one of them is updated. The copy that reaches the most readers is kept.',
  limits:
    'A repeat may be meant as emphasis. The same line under two different subjects is not counted, and neither is a step that two procedures share. A near copy is a suggestion, and a paraphrase is missed.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': `@AGENTS.md\n\n${RULE}`, 'AGENTS.md': `# Shop\n\n${RULE}` },
      at: 'CLAUDE.md:3',
      good: { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': `# Shop\n\n${RULE}` },
    },
  ],
  *find(page, survey) {
    const found = originals(survey);
    if (found.size === 0) return;
    for (const group of page.groups) {
      if (group.isOrdered && !group.passages.every((passage) => found.has(passage))) continue;
      for (const passages of runsToDelete(page, group, (passage) => found.has(passage))) {
        const original = found.get(passages.find((passage) => found.has(passage)) as Passage) as Copy;
        if (sizeOf(passages) < SHORTEST_RUN) continue;
        // Files that each load by themselves may be mirrors, kept on purpose for different agents.
        const isOneText =
          original.page === page || [page, original.page].some(({ document }) => document.kind === 'import');
        yield {
          passages,
          message: `This repeats ${placeOf(original, page)}, which is sent as well`,
          help: page.isInRepository ? 'Delete this copy.' : 'Delete this copy, unless your other projects need it.',
          sharedCause:
            original.page === page ? undefined : `${page.file.path} repeats passages of ${original.page.file.path}`,
          severity: page.isInRepository && isOneText && sizeOf(passages) >= SIZEABLE ? 'warn' : 'info',
          proposal: { action: 'delete', type: 'duplicate' },
        };
      }
    }
  },
};
