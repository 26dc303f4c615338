import type { Page } from '../../src/prose/page';
import { type Group, type Passage, sizeOf, titleOf } from '../../src/prose/passage';
import { sharedSections, withEmptiedHeading, withLead } from '../../src/prose/sections/movable';
import { FIRM_RULE, PROHIBITION } from '../../src/prose/wording';
import { anyCase } from '../../src/text/any-case';
import type { Variant } from '../detector';

const SMALLEST = 350;
const FEWEST_LINES = 5;
/** Without this much prose beside it, the code is the rule and not an illustration of it. */
const LEAST_PROSE = 60;
const LANGUAGE = anyCase(
  /^(?:[cm]?[jt]sx?|(?:java|type)script|py(?:thon)?|go|rust|rs|java|kotlin|kt|swift|ruby|rb|php|c|cpp|c\+\+|cs|csharp|dart|scala|elixir|lua|vue|svelte|html|s?css|sql|graphql|ya?ml|jsonc?|toml|xml)\b/,
);
const TEMPLATE_TITLE = anyCase(
  /\b(?:git|commits?|prs?|pull requests?|headers?|output|responses?|commands?)\b|コミット|提交|커밋|коммит/,
);
/** Under such a heading the block is the form to keep to. */
const FORM_TITLE = anyCase(/\b(?:require(?:d|ments?)|mandatory|format|templates?|skeleton|front ?matter)\b/);
const SAMPLE_TITLE = anyCase(/\b(?:examples?|samples?|usage|snippets?|quick reference)\b|示例|例|예시|пример/);
const HANDLER =
  '```ts\nexport async function cancelOrder(request: Request): Promise<Reply> {\n  const order = await orders.find(request.params.id);\n  if (!order) return reply.missing("order");\n  if (order.isShipped) return reply.conflict("the order has left the warehouse");\n  await orders.cancel(order, request.user);\n  await stock.release(order.lines);\n  return reply.done(order);\n}\n```\n';
const RULE = '## Handlers\n\nA handler returns a reply for every outcome, and throws for none of them.\n';

/** The code of a group with its label; nothing when it completes a sentence that has to stay. */
function exampleIn(page: Page, group: Group, isFirst: boolean): Passage[] {
  const [code] = page.freeIn(group);
  const { block, lead } = group;
  if (!code || !LANGUAGE.test(block.info ?? '') || block.endLine - block.line <= FEWEST_LINES) return [];
  if (code.forbids || code.has(FIRM_RULE) || lead?.forbids || lead?.has(FIRM_RULE)) return [];
  const passages = lead && lead.size < LEAST_PROSE ? withLead(page, [code]) : [code];
  // The pointer takes the place of the first example, so only that one may leave its lead behind.
  return !lead || passages.length > 1 || isFirst ? passages : [];
}

export const example: Variant = {
  formerRule: 'scope/example',
  example: () => ({
    bad: { 'CLAUDE.md': `${RULE}\n${HANDLER}` },
    at: 'CLAUDE.md:5-14',
    good: { 'CLAUDE.md': `## Handlers\n\n${HANDLER}` },
  }),
  *find(page) {
    for (const section of sharedSections(page)) {
      const groups = page.groupsIn(section);
      if (!groups.some(({ block }) => block.info) || sizeOf(page.freeBelow(section)) < SMALLEST) continue;
      const titles = page.titlesUp(section);
      if (titles.some((one) => TEMPLATE_TITLE.test(one) || PROHIBITION.test(one))) continue;
      if (FORM_TITLE.test(titleOf(section))) continue;
      const passages: Passage[] = [];
      for (const group of groups) passages.push(...exampleIn(page, group, passages.length === 0));
      const taken = new Set(passages);
      const prose = groups.flatMap((group) => page.freeIn(group)).filter((one) => one.isProse && !taken.has(one));
      const isIllustration = sizeOf(prose) >= LEAST_PROSE || titles.some((one) => SAMPLE_TITLE.test(one));
      if (sizeOf(passages) < SMALLEST || !isIllustration) continue;
      const title = titleOf(section);
      yield {
        passages,
        ranges: withEmptiedHeading(page, section, passages),
        message: `The code examples of "${title}" are sent with every request`,
        help: 'Keep the rule, move its examples to a document, and leave a line that points to them.',
        key: title,
        proposal: { action: 'move', type: 'fact', destination: { to: 'document' } },
      };
    }
  },
};
