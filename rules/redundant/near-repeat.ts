import { runsToDelete, type Survey } from '../../src/prose/claims';
import { byReach, type Copy, placeOf, shinglesOf, standsFor, wholeCopies } from '../../src/prose/copies';
import type { Passage } from '../../src/prose/passage';
import { wordsOf } from '../../src/prose/wording';
import { cached, groupBy } from '../../src/text/collections';
import type { Variant } from '../detector';

const FEWEST_SHINGLES = 8;
const SHARED_PART = 0.7;
const DECISIVE = /`[^`\n]{1,200}`|\d+|\b(?:not|never|no|only|[A-Z]\w+)\b/g;
const RULE = 'Amounts are whole cents in every table and message, and are converted only when a page is rendered';

/** Parallel lines differ in just a name, a number or a negation, or swap one word for another. */
function differsInSubstance(kept: Passage, repeat: Passage): boolean {
  const text = kept.text.toLowerCase();
  if (kept.forbids !== repeat.forbids) return true;
  // The capital that opens a sentence makes no name.
  if (
    repeat.text
      .replace(/^[A-Z]/, '')
      .match(DECISIVE)
      ?.some((term) => !text.includes(term.toLowerCase()))
  )
    return true;
  const words = new Set(wordsOf(text));
  return wordsOf(repeat.text).some(
    (word) =>
      word.length > 3 && !words.has(word) && !/^(?:always|please|remember|that|must|should|sure|make|note)$/.test(word),
  );
}

const originalsBySurvey = () => new WeakMap<Survey, Map<Passage, Copy>>();

function originals(survey: Survey): Map<Passage, Copy> {
  return cached(survey.workspace.memo(originalsBySurvey), survey, () => {
    const firstWith = new Map<string, Copy>();
    const found = new Map<Passage, Copy>();
    for (const page of byReach(survey)) {
      if (wholeCopies(survey).has(page)) continue;
      for (const passage of page.passages) {
        const shingles =
          passage.isProse && !passage.group.isOrdered && passage.size < 4000 ? shinglesOf(passage.text) : [];
        if (shingles.length < FEWEST_SHINGLES) continue;
        const copy = { page, passage };
        const [original] =
          [...groupBy(shingles, (shingle) => firstWith.get(shingle))].find(
            ([earlier, shared]) => earlier && shared.length >= shingles.length * SHARED_PART,
          ) ?? [];
        if (original && standsFor(original, copy, survey) && !differsInSubstance(original.passage, passage)) {
          found.set(passage, original);
        } else for (const shingle of shingles) cached(firstWith, shingle, () => copy);
      }
    }
    return found;
  });
}

export const nearRepeat: Variant = {
  formerRule: 'redundant/near-repeat',
  evidence: 'heuristic',
  example: () => ({
    bad: { 'CLAUDE.md': `${RULE} for the customer.\n`, '.claude/rules/money.md': `Remember: ${RULE}.\n` },
    at: '.claude/rules/money.md:1',
    good: { 'CLAUDE.md': `${RULE}.\n`, '.claude/rules/money.md': 'Round half to even.\n' },
  }),
  *find(page, survey) {
    const found = originals(survey);
    if (found.size === 0) return;
    for (const group of page.groups) {
      for (const passages of runsToDelete(page, group, (passage) => found.has(passage))) {
        yield {
          passages,
          message: `This says nearly the same as ${placeOf(found.get(passages.at(-1) as Passage) as Copy, page)}`,
          help: 'Merge the two, and keep the one that more agents read.',
          proposal: { action: 'delete', type: 'duplicate' },
        };
      }
    }
  },
};
