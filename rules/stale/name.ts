import { EXAMPLE_WORDS, sentenceAround } from '../../src/project/cited/look-alikes';
import { checkedDocuments } from '../../src/project/stale/documents';
import { whenOf } from '../../src/project/stale/losses';
import { deadNamesIn } from '../../src/project/stale/names';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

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
    'It needs history: an old version of the source must declare the name, and no file but prose may hold it now, not even in a comment. It is a note when the line is newer than the removal, or gives the name as an example. A line that tells of the removal is passed over.',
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
      if (!documents.isRead(file, cited) || !(isProved || (age === 'later' && !documents.isPointedTo(file)))) continue;
      const isExample = EXAMPLE_WORDS.test(sentenceAround(file.text, cited, cited.block)[0]);
      yield {
        at: file,
        range: { start: cited.start, end: cited.end },
        message: `The source no longer has ${cited.name}: ${change.path} lost it ${whenOf(change.step)}`,
        sharedCause: `The source no longer has ${cited.name}`,
        help: 'Name what replaced it, or remove what is said about it.',
        severity: isProved && !isExample ? undefined : 'info',
      };
    }
  },
};
