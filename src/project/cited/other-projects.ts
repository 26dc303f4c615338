import type { Block } from '../../markdown/document';
import { anyCase, type Wording } from '../../text/any-case';
import type { Surroundings } from './documents';

const REACH = 240;
const NAMED_REPOSITORY = anyCase(
  /\b(?:that|the (?!(?:main|git|same|whole|entire|current|local|root|project|full) )[\w./`-]{1,60}) repo(?:sitory)?\b(?! (?:pattern|layer|class|interface|method))|\b(?:your|the user's|a user's|host|consuming) (?:own )?(?:app|application|project)\b/,
);
const FOREIGN_SECTION = anyCase(
  /\b(?:related|other|sibling|external|companion|downstream|consumer|generated|user's) (?:repo(?:s|sitory|sitories)?|projects?|apps?)\b|^\W*upstream\b/,
);

/** Whether a sentence, or the lead-in or a heading above it, turns to another repository or to the project of a user. */
export function speaksOfAnotherProject(sentence: string, { leads, headings }: Surroundings): boolean {
  const isIn = (pattern: Wording, text: string) => /repo|project|app|upstream/i.test(text) && pattern.test(text);
  const announces = ({ content }: Block) => /:\W{0,3}$/.test(content.slice(-5));
  return (
    isIn(NAMED_REPOSITORY, sentence) ||
    leads.some((lead) => announces(lead) && isIn(NAMED_REPOSITORY, lead.content.slice(-REACH / 3))) ||
    headings.some(({ level, content }) => level > 1 && isIn(FOREIGN_SECTION, content.slice(0, REACH)))
  );
}

/** The first halves of the `owner/name` code spans that stand earlier in the sentence which ends this text. */
export function ownersNamedIn(before: string): string[] {
  const sentence =
    before
      .slice(-REACH)
      .split(/[.!?]\s/)
      .at(-1) ?? '';
  return [...sentence.matchAll(/`([\w-]+)\/[\w-]+`/g)].map(([, owner = '']) => owner);
}
