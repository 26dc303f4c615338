import { declaresGone, forbidsPath } from '../../src/project/cited/absence';
import { EXAMPLE_WORDS, sentenceAround } from '../../src/project/cited/look-alikes';
import { isInSample, showsConvention } from '../../src/project/cited/samples';
import { checkedDocuments } from '../../src/project/stale/documents';
import { whenOf } from '../../src/project/stale/losses';
import { deadNamesIn } from '../../src/project/stale/names';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

/** A vendor's library reads its own credential, whether or not the source names it. */
const READ_BY_LIBRARIES = /^[A-Z_]+_(?:API_KEY|ACCESS_KEY(?:_ID)?|AUTH_TOKEN)$/;

/** A tutorial speaks of the names in its own code. */
function declaresInSample(text: string, name: string): boolean {
  return new RegExp(`^\\s*(?:\\w+ )*(?:class|def|function|interface|type|struct|fn|func|const) ${name}\\b`, 'm').test(
    text,
  );
}

const citing = (name: string) => `Late fees come from \`${name}()\`.\n`;
const declaring = (name: string) => `export function ${name}() {}\n`;

export const staleName: Rule = {
  name: 'stale/name',
  summary: 'The instructions cite a function, type or variable that the source no longer has',
  severity: 'warn',
  evidence: 'enforced',
  since: 2,
  source: SOURCES.staleReferences,
  why: 'The agent calls or searches for what is not there, or writes it anew beside its successor.',
  limits:
    'It needs history: an old version of the source must declare the name, and no file but prose may hold it now, not even in a comment. It is a note when the line is newer than the removal, gives the name as an example, or is in a document that the instructions only point to. A line that tells of the removal, forbids the name or shows how to name things, is passed over.',
  examples: () => [
    {
      before: { 'CLAUDE.md': citing('overdueFee'), 'src/fees.ts': declaring('overdueFee') },
      bad: { 'CLAUDE.md': citing('overdueFee'), 'src/fees.ts': declaring('lateFee') },
      at: 'CLAUDE.md:1',
      good: { 'CLAUDE.md': citing('lateFee'), 'src/fees.ts': declaring('lateFee') },
    },
  ],
  *check(subject) {
    const documents = checkedDocuments(subject);
    for (const { file, cited, change, age } of deadNamesIn(subject.workspace, documents.batch)) {
      const isProved = age === 'line' || age === 'mention';
      const isPointedTo = documents.isPointedTo(file);
      const isExample = EXAMPLE_WORDS.test(sentenceAround(file.text, cited, cited.block)[0]);
      if (
        !documents.isRead(file, cited) ||
        !(isProved || (age === 'later' && !isPointedTo && !isExample && cited.block.type !== 'row'))
      )
        continue;
      if (showsConvention(file, cited) || isInSample(file, cited) || READ_BY_LIBRARIES.test(cited.name)) continue;
      if (forbidsPath(file.text, cited, cited.block) || declaresGone(cited.name, cited.block)) continue;
      if (isPointedTo && declaresInSample(file.text, cited.name)) continue;
      yield {
        at: file,
        range: { start: cited.start, end: cited.end },
        message: `The source no longer has ${cited.name}: ${change.path} lost it ${whenOf(change.step)}`,
        sharedCause: `The source no longer has ${cited.name}`,
        lostIn: change.step,
        help: 'Name what replaced it, or remove what is said about it.',
        severity: isProved && !isExample && !isPointedTo ? undefined : 'info',
      };
    }
  },
};
