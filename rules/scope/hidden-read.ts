import { isProse, isSent, residentDocuments } from '../../src/harnesses/documents';
import { groupsOf, type Passage, titleOf } from '../../src/prose/passage';
import { STANDING_TITLE } from '../../src/prose/wording';
import { anyCase } from '../../src/text/any-case';
import { dirname, isInside, join } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Problem, Rule } from '../rule';
import { SOURCES } from '../sources';

const MOST_IN_A_FILE = 12;
const LONGEST_ORDER = 2000;
const FILE = /[\w./-]{1,200}\.(?:mdx?|mdc|txt|rst)\b/g;
const HAS_FILE = /\.(?:md|txt|rst)/;
const READ = anyCase(
  /\b(?:read|load|reading|lies|lesen|lire|lisez|lee|leia)\b|阅读|读取|先读|読[みんむ]|읽|прочит|читай/,
);
const ALWAYS = anyCase(
  /\b(?:always|first|(?:required|mandatory) reading|must (?:read|load)|before (?:you )?(?:doing |starting |beginning )?(?:any(?:thing| (?:task|work|change))|every|each|start(?:ing)?(?: work)?\W*(?:$|read)|proceeding|responding|answering)|(?:start|beginning) of (?:every|each|a|the|any) (?:new )?(?:session|conversation|task)|(?:every|each) (?:session|conversation|task)|session start|immer|toujours|siempre|sempre)|必须|务必|首先|始终|必ず|最初に|常に|반드시|항상|먼저|всегда|сначала|обязательно/,
);
const CONDITION = anyCase(
  /\b(?:if|when(?:ever)?|unless|only|as needed|relevant|matching|for (?:details|more|\w+ (?:work|tasks|changes))|before (?!(?:you )?(?:do|start|begin|any|every|each|proceed|respond|answer|making any))|(?:changes?|work|working) (?:to|on|in) (?!this)|do not read|don['’]t read|never read|no need)|如果|时|時|場合|際|경우|때|если|при |когда/,
);

const OPENING_TITLE = anyCase(/read|start|first|before|session|context|overview|onboard|必读|开始|必読|はじめ|начал/);

/** The sentences that order a read whatever the task. A list inherits the order of the line or heading above it. */
function ordersIn(passage: Passage): string[] {
  if (!passage.isProse || passage.size > LONGEST_ORDER || !passage.has(HAS_FILE)) return [];
  const title = titleOf(passage.section);
  const lead = passage.group.lead?.text.slice(-LONGEST_ORDER) ?? '';
  const isItem = passage.block.type === 'item';
  const above = isItem ? `${lead || title} ` : '';
  if (
    CONDITION.test(title) ||
    CONDITION.test(lead) ||
    /\b(?!reading|starting)\w{3,}ing (?:an? |new )|releas|deploy/i.test(title)
  )
    return [];
  const isOnOneSubject =
    (passage.section?.heading.level ?? 1) > 1 && !OPENING_TITLE.test(title) && !STANDING_TITLE.test(title);
  const sentences = passage.text.replaceAll('\n', ' ').split(/(?<=[.!?])\s+(?=[A-Z*])|。/);
  return sentences.filter((sentence, index) => {
    const whole = (index === 0 ? above : '') + sentence.replace(FILE, 'it');
    // Under a heading on one subject, "first" means before that work.
    const order = isOnOneSubject ? whole.replace(/\bfirst\b|首先|最初に|먼저|сначала/gi, '') : whole;
    return READ.test(order) && ALWAYS.test(order) && !CONDITION.test(order);
  });
}

function findOrderedReads(file: SourceFile): [Passage, string[]][] {
  return groupsOf(file)
    .flatMap(({ passages }) => passages)
    .map((passage): [Passage, string[]] => [passage, ordersIn(passage).flatMap((order) => order.match(FILE) ?? [])])
    .filter(([, paths]) => paths.length > 0);
}

function orderedReads(file: SourceFile): [Passage, string[]][] {
  return file.memo(findOrderedReads);
}

const GUIDE = { 'docs/guide.md': 'Prices are in cents.\n' };

export const hiddenRead: Rule = {
  name: 'scope/hidden-read',
  summary: 'The instructions order a read of another file on every task',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.claudeCosts,
  why: 'An agent that obeys spends a tool call and then carries the file for the rest of the session, yet no count of resident text shows it.',
  limits:
    'It does not show that the agent obeys. The tokens are those of the named file, and enter neither the resident total nor the waste.',
  examples: () => [
    {
      bad: { ...GUIDE, 'CLAUDE.md': 'Always read docs/guide.md before starting any task.\n' },
      at: 'CLAUDE.md:1',
      good: { ...GUIDE, 'CLAUDE.md': 'Read docs/guide.md when you change a price.\n' },
    },
  ],
  *check(subject): Iterable<Problem> {
    const { workspace, count } = subject;
    const documents = residentDocuments(subject);
    const accounted = new Set(documents.map(({ file }) => file));
    // Sending one agent to another's guide is how agents without imports share a text.
    for (const agent of subject.agents) for (const { file } of residentDocuments(agent)) accounted.add(file);
    for (const document of documents.filter(isProse)) {
      const { file } = document;
      const most = accounted.size + MOST_IN_A_FILE;
      for (const [passage, paths] of orderedReads(file)) {
        for (const path of isSent(document, passage) ? paths : []) {
          const found = [dirname(file.real), workspace.root]
            .map((folder) => join(folder, path))
            .find((candidate) => isInside(workspace.root, candidate) && workspace.isFile(candidate));
          const target = found === undefined ? undefined : workspace.read(found);
          if (!target?.isLegible || target.text.trim() === '' || accounted.has(target) || accounted.size >= most)
            continue;
          accounted.add(target);
          const tokens = count(target.text);
          yield {
            at: file,
            range: { start: passage.start, end: passage.end },
            message: `This orders a read of ${target.path} on every task, a cost that the resident total does not show`,
            help: `Say when ${target.path} is needed. If every task needs it, make it resident and spare the tool call.`,
            affected: tokens,
            key: target.path,
          };
        }
      }
    }
  },
};
