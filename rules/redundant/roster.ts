import type { Entry } from '../../src/harnesses/context';
import type { AgentContext } from '../../src/harnesses/harness';
import { agentsSending } from '../../src/prose/copies';
import { type Passage, sizeOf } from '../../src/prose/passage';
import { stemOf, wordsBeyond, wordsOf } from '../../src/prose/wording';
import { cached } from '../../src/text/collections';
import { plural } from '../../src/text/words';
import type { Workspace } from '../../src/workspace/workspace';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';

/** A few names are a selection, which says something that the listing does not. */
const FEWEST_NAMES = 5;
const SMALLEST = 150;
const SHARED_PART = 0.5;
const ENTRY = /^(?:\*\*|`){1,2}[/@$]?([a-z\d][\w:-]{0,63}?):?(?:\*\*|`){1,2} ?[-–—:：]? (.+)$/;
const ROUTE = /\b(?:when(?:ever)?|before|after|if|first|only)\b/i;

const listings = () => new WeakMap<AgentContext, Map<string | undefined, Entry>>();

function listingOf(workspace: Workspace, agent: AgentContext, name: string): string | undefined {
  return cached(workspace.memo(listings), agent, () => {
    const listed = agent.context.entries.filter((one) => one.class === 'resident' && one.kind.endsWith('-listing'));
    return new Map(listed.map((entry) => [entry.name, entry]));
  }).get(name)?.text;
}

/** Whether an item names a skill or subagent and says of it mostly what every reader's listing says. */
function retells(workspace: Workspace, passage: Passage, readers: AgentContext[]): boolean {
  const [, name, gloss = ''] = (passage.block.type === 'item' && ENTRY.exec(passage.text)) || [];
  if (name === undefined || readers.length === 0) return false;
  const isListed = readers.every((reader) => {
    const listing = listingOf(workspace, reader, name);
    if (listing === undefined) return false;
    const known = new Set(wordsOf(listing).map(stemOf));
    const words = wordsBeyond(gloss, '');
    return words.filter((word) => known.has(stemOf(word))).length >= words.length * SHARED_PART;
  });
  return isListed && !(ROUTE.test(gloss) || passage.forbids || passage.isAnchored);
}

const SKILLS = {
  refunds: 'Issues refunds and credit notes for returned goods',
  labels: 'Prints shipping labels for each of the four carriers',
  restock: 'Orders goods from suppliers to refill the warehouse',
  coupons: 'Creates discount codes with a limit and an end date',
  payouts: 'Matches card payouts against the bank statement',
};

export const roster: Detector = {
  name: 'redundant/roster',
  summary: 'A list of skills or subagents retells the listing that the agent gets anyway',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.claudeCosts,
  why: 'The agent sends the name and description of each with every request, so the list is paid for twice and drifts from them.',
  limits:
    'It compares words, not meaning. A list stays if any audited agent that reads it lacks the listing, and so does an item that says when to use the skill.',
  examples: () => {
    const entries = Object.entries(SKILLS);
    const list = entries.map(([name, text]) => `- \`${name}\`: ${text}\n`).join('');
    const skills = entries.map(([name, text]) => [
      `.claude/skills/${name}/SKILL.md`,
      `---\nname: ${name}\ndescription: ${text}. Use when asked to.\n---\nAsk for the order number.\n`,
    ]);
    return [
      { bad: { ...Object.fromEntries(skills), 'CLAUDE.md': list }, at: 'CLAUDE.md:1-5', good: { 'CLAUDE.md': list } },
    ];
  },
  *find(page, survey) {
    const passages = page.passages.filter(
      (passage) => !passage.group.isOrdered && retells(page.workspace, passage, agentsSending(page, survey)),
    );
    if (passages.length < FEWEST_NAMES || sizeOf(passages) < SMALLEST) return;
    yield {
      passages,
      message: `This list retells ${plural(passages.length, 'description')} from the listing of skills and subagents, which is sent as well`,
      help: 'Delete these lines, and put what they add into the descriptions. Keep any order to use them.',
      key: 'roster',
      proposal: { action: 'delete', type: 'duplicate' },
    };
  },
};
