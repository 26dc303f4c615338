import { type Passage, sizeOf, titleOf } from '../../src/prose/passage';
import { isIndex, sharedSections, withEmptiedHeading, withLead } from '../../src/prose/sections/movable';
import { COMMANDS_TITLE, inAnyScript, STANDING_TITLE, WARNING_TITLE } from '../../src/prose/wording';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';

const SMALLEST = 300;
const FEWEST_ROWS = 5;
const FEWEST_DIAGRAM_LINES = 6;
const DRAWING = /[┌┐┘▼▲▶→←↓↑]|-->|\+--+\+/;
const ROUTING_TITLE = inAnyScript(
  /\b(?:skills?|agents?|tools?|workflows?|process|verif\w+|checks?|test(?:s|ing)?|scripts?|git|commits?|imports?|naming|glossary|terms|terminology|concepts?|domain)\b/,
  /技能|工作流|流程|测试|术语|スキル|テスト|用語|навык|тест/,
);
/** Columns that tell the reader what to do make a table a set of rules. */
const DIRECTING_HEADER = inAnyScript(
  /\b(?:when|if|do|use|run|read|action|rule|command|task|situation|good|bad|decision|allowed)\b|[?？]/,
  /何时|场景|命令|规则|場面|コマンド/,
);
const TABLE = `| Field | Type | Meaning |\n|---|---|---|\n${['sku', 'title', 'price', 'weight', 'origin', 'barcode']
  .map((name) => `| ${name} | text | The ${name} as the supplier's feed gives it |\n`)
  .join('')}`;

function kindOf(passage: Passage): 'table' | 'diagram' | undefined {
  const { block, group } = passage;
  if (passage.instructs || passage.isEveryday || passage.isAnchored || passage.isPointer || group.lead?.instructs)
    return undefined;
  if (block.type === 'table') {
    const isLookup = block.children.length > FEWEST_ROWS && !DIRECTING_HEADER.test(block.children[0]?.content ?? '');
    return isLookup && !isIndex([passage]) ? 'table' : undefined;
  }
  const isDrawn = block.info === 'mermaid' || (/^(?:|te?xt|plain\w*)$/.test(block.info ?? '-') && passage.has(DRAWING));
  return isDrawn && block.endLine - block.line > FEWEST_DIAGRAM_LINES ? 'diagram' : undefined;
}

export const lookup: Detector = {
  name: 'scope/lookup',
  summary: 'A resident table or diagram that describes and gives no order',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.claudeBestPractices,
  why: 'Tables and drawings spend many tokens on their layout, and are consulted for one entry at a time.',
  limits:
    'It cannot know how often a task needs an entry. Tables of rules, commands, terms or documents to read stay, as does all under a heading of conventions.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': `## Product feed\n\n${TABLE}` },
      at: 'CLAUDE.md:1-10',
      good: { 'CLAUDE.md': `## Naming conventions\n\n${TABLE}` },
    },
  ],
  *find(page) {
    for (const section of sharedSections(page)) {
      const drawn = page
        .groupsIn(section)
        .flatMap((group) => (group.block.type === 'table' || group.block.type === 'code' ? page.freeIn(group) : []));
      if (sizeOf(drawn) < SMALLEST) continue;
      const patterns = [STANDING_TITLE, COMMANDS_TITLE, WARNING_TITLE, ROUTING_TITLE];
      if (page.titlesUp(section).some((title) => patterns.some((pattern) => pattern.test(title)))) continue;
      const found = drawn.filter(kindOf);
      if (sizeOf(found) < SMALLEST) continue;
      const passages = found.flatMap((passage) => withLead(page, [passage]));
      const what = `the ${[...new Set(found.map(kindOf))].join(' or ')} of "${titleOf(section)}"`;
      yield {
        passages,
        ranges: withEmptiedHeading(page, section, passages),
        message: `Every request carries ${what}`,
        help: 'Move it to a document, and leave a line that points to it.',
        key: titleOf(section),
        proposal: { action: 'move', type: 'fact', destination: { to: 'document', when: `you need ${what}` } },
      };
    }
  },
};
