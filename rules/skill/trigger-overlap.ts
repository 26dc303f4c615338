import { cached, groupBy } from '../../src/text/collections';
import { compareText } from '../../src/text/words';
import { withFrontMatter } from '../example-files';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';
import { type CheckedSkill, fieldText, rangeOf, skillsOf, triggerTextOf } from './reading/skills';

const LEAST_SHARED = 0.6;
const LEAST_TERMS = 3;
/** A description is looked up by its rarest terms, and each term remembers a few skills: the work per skill is bounded. */
const TERMS_INDEXED = 12;
const SKILLS_PER_TERM = 8;

const FILLER =
  /^(?:an?|the|and|or|of|to|in|on|for|with|from|by|as|at|is|are|be|it|its|this|that|use[sd]?|using|when(?:ever)?|users?|asks?|asked|wants?|needs?|skill|should|you|your|any|also)$/;

interface Described {
  skill: CheckedSkill;
  name: string;
  terms: Set<string>;
  /** The terms that name a thing: a product, a format, a language, a version. */
  named: Set<string>;
}

function stem(word: string): string {
  return word
    .toLowerCase()
    .replace(/(?<=.{3})(?:ing|e[sd]?|s)$/, '')
    .replace(/([a-z])\1$/, '$1');
}

/** Scripts without spaces are cut into pairs of characters. */
function wordsOf(text: string): string[] {
  const pairs = [...text.matchAll(/(?=([ぁ-ヿ一-鿿]{2}))/g)].map((match) => match[1] as string);
  const words = text.replace(/[ぁ-ヿ一-鿿]+/g, ' ').match(/[\p{L}\p{N}][\p{L}\p{N}+#]*/gu) ?? [];
  return [...words.filter((word) => !FILLER.test(word.toLowerCase())), ...pairs];
}

function describe(skill: CheckedSkill): Described[] {
  const text = triggerTextOf(skill)?.slice(0, 2048) ?? '';
  const words = wordsOf(text);
  const terms = new Set(words.map(stem));
  const name = fieldText(skill.values?.name) || skill.folderName;
  const marked = text.match(/(?<=[^.!?:] |[(/"'`])[A-Z][\w+#]*|\b[A-Z]\w*[A-Z]\w*|\b[a-z]*\d\w*|(?<= \.)\w+/g) ?? [];
  // A word that a short text repeats is its subject, also in a language that marks no names.
  const repeated = [...groupBy(words, (word) => stem(word).slice(0, 6)).values()].filter(({ length }) => length > 1);
  const named = new Set([...marked, ...repeated.flat(), ...wordsOf(name)].map(stem));
  return terms.size < LEAST_TERMS ? [] : [{ skill, name, terms, named }];
}

/** The share of their terms that two descriptions have in common; 0 when a named thing tells them apart. */
function overlapOf(a: Described, b: Described): number {
  const onlyA = [...a.terms].filter((term) => !b.terms.has(term));
  const shared = a.terms.size - onlyA.length;
  const share = shared / (b.terms.size + onlyA.length);
  if (share < LEAST_SHARED) return 0;
  const onlyB = [...b.terms].filter((term) => !a.terms.has(term));
  return onlyA.some((term) => a.named.has(term)) || onlyB.some((term) => b.named.has(term)) ? 0 : share;
}

function* overlappingPairs(all: Described[]): Iterable<[Described, Described, number]> {
  const frequency = new Map<string, number>();
  for (const { terms } of all) for (const term of terms) frequency.set(term, (frequency.get(term) ?? 0) + 1);
  const countOf = (term: string) => frequency.get(term) ?? 0;
  const index = new Map<string, Described[]>();
  for (const described of all) {
    const postings = [...described.terms]
      .filter((term) => countOf(term) > 1)
      .sort((a, b) => countOf(a) - countOf(b) || compareText(a, b))
      .slice(0, TERMS_INDEXED)
      .map((term) => cached(index, term, () => []));
    const [best] = [...new Set(postings.flat())]
      .filter(({ name, skill }) => name !== described.name && skill.folderName !== described.skill.folderName)
      .map((other) => ({ other, share: overlapOf(described, other) }))
      .sort((a, b) => b.share - a.share);
    if (best && best.share > 0) yield [described, best.other, best.share];
    for (const posting of postings) if (posting.push(described) > SKILLS_PER_TERM) posting.shift();
  }
}

const pair = (first: string, second: string) => ({
  '.claude/skills/cut/SKILL.md': withFrontMatter(`description: ${first}`),
  '.claude/skills/ship/SKILL.md': withFrontMatter(`description: ${second}`),
});

export const triggerOverlap: Rule = {
  name: 'skill/trigger-overlap',
  summary: 'The descriptions of two skills claim the same requests',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.skillsBestPractices,
  why: 'The model chooses by description, so it has nothing to go on between two that say the same.',
  limits:
    'It compares words, not meanings. Siblings that differ by a named thing, such as a language or a product, give nothing. `--experimental-ambiguity` turns it on.',
  aliases: ['AMB-TRIGGER-OVERLAP'],
  optIn: true,
  examples: () => [
    {
      bad: pair('Use when asked to tag and publish a release.', 'Use when tagging and publishing a new release.'),
      at: '.claude/skills/ship/SKILL.md:2',
      good: pair(
        'Use when asked to tag and publish a PyPI release.',
        'Use when asked to tag and publish a Maven release.',
      ),
    },
  ],
  *check(subject) {
    for (const [{ skill }, other, share] of overlappingPairs(skillsOf(subject).flatMap(describe))) {
      yield {
        at: skill.file,
        range: rangeOf(skill, 'description'),
        message: `The description shares ${Math.round(share * 100)}% of its terms with that of ${other.skill.entry.path}`,
        help: 'Say in each what sets it apart, or merge the two skills.',
        key: other.name,
      };
    }
  },
};
