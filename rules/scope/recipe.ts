import { type Passage, sizeOf, titleOf } from '../../src/prose/passage';
import { commandSources } from '../../src/prose/sections/commands';
import { bindsEveryTask, sharedSections, withEmptiedHeading } from '../../src/prose/sections/movable';
import { taskCalled } from '../../src/prose/sections/tasks';
import { listOf } from '../../src/text/words';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';

const SMALLEST = 300;
const SMALLEST_RECIPE = 100;
const MOST_NAMED = 8;
const LABEL = /^\*\*([^*\n]{1,80}?)[.:]?\*\*/;
const RECIPES = [
  '**Add a carrier.** Describe it in `carriers.toml`, give it a label template, and register its tracking address with the poller so that parcels update.',
  '**Add a tax region.** Enter its rates with the date from which they hold, then rebuild the lookup table and compare the sample invoices with the old ones.',
]
  .map((line) => `- ${line}\n`)
  .join('');

function taskOf({ text }: Passage): string | undefined {
  return taskCalled(LABEL.exec(text)?.[1] ?? '');
}

export const recipe: Detector = {
  name: 'scope/recipe',
  summary: 'Resident list items that each tell how to make one kind of change',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.claudeCosts,
  why: 'A task follows at most one of them, and every task pays for all.',
  limits:
    'It goes by a bold label such as "Add a carrier", in English only. A recipe with a prohibition, or with the first mention of an everyday command, stays.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': `## Recipes\n\n${RECIPES}` },
      at: 'CLAUDE.md:1-4',
      good: { 'CLAUDE.md': `## Rules\n\n${RECIPES.replaceAll('Add a', 'Add tests for each')}` },
    },
  ],
  *find(page) {
    let sources: Set<Passage> | undefined;
    for (const section of sharedSections(page)) {
      const labelled = page
        .groupsIn(section)
        .filter(({ isOrdered }) => !isOrdered)
        .flatMap((group) => page.freeIn(group))
        .filter((passage) => passage.block.type === 'item' && passage.size >= SMALLEST_RECIPE && taskOf(passage));
      // One such label among other items is an order, not a recipe.
      if (labelled.length < 2 || labelled.length * 2 <= (labelled[0]?.group.passages.length ?? 0)) continue;
      sources ??= commandSources(page);
      const passages = labelled.filter((one) => !(bindsEveryTask(one) || one.isAnchored || sources?.has(one)));
      if (sizeOf(passages) < SMALLEST || passages.length > MOST_NAMED) continue;
      const tasks = passages.map((passage) => taskOf(passage)?.replace(/^you /, '') ?? '');
      const when = `you ${listOf(tasks).replace(/ and (?!.* and )/, ' or ')}`;
      yield {
        passages,
        ranges: withEmptiedHeading(page, section, passages),
        message: `"${titleOf(section)}" is sent with every request, but is needed only when ${when}`,
        help: 'Move the recipes to a skill, which loads when such a task comes up.',
        key: titleOf(section),
        proposal: { action: 'move', type: 'statement', destination: { to: 'procedure', when } },
      };
    }
  },
};
