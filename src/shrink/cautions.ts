import { EVERYDAY_COMMAND } from '../prose/wording';
import { groupBy } from '../text/collections';
import { mergeRanges, subtractRanges, textOf } from '../text/ranges';
import { listOf, shorten } from '../text/words';
import { lostBetween } from './contents';
import type { ChosenStep } from './steps';

const MOST_NAMED = 4;
const LONGEST_QUOTE = 120;
const MOST_POINTERS = 2;

/** A log may hold the only mention of a rule that still binds, and no pointer leads to an archive. */
function rulesArchived(steps: readonly ChosenStep[]): string[] {
  return steps
    .filter(({ destination }) => destination?.kind === 'archive')
    .flatMap(({ target: { file, span, choice } }) => {
      const own = steps.filter(({ target }) => target.file === file);
      const staying = textOf(file.text, subtractRanges(file.whole, mergeRanges(own.map(({ target }) => target.span))));
      const lost = lostBetween(file.slice(span), [staying, ...own.map(({ added }) => added)].join('\n\n'));
      const rules = [...lost.commands.filter((command) => EVERYDAY_COMMAND.test(command)), ...lost.obligations];
      const quotes = rules.map((rule) => `"${shorten(rule, LONGEST_QUOTE)}"`);
      return rules.length > 0
        ? `${choice.section} is archived with what may still bind, and the file no longer says: ${listOf(quotes, MOST_NAMED)}`
        : [];
    });
}

function scatteredPointers(steps: readonly ChosenStep[]): string[] {
  const pointing = steps.filter(({ destination, added }) => destination && added.includes(destination.path));
  const groups = groupBy(pointing, ({ target, destination }) => `${target.file.path} to ${destination?.path}`);
  return [...groups]
    .filter(([, own]) => own.length > MOST_POINTERS)
    .map(([way, own]) => `${own.length} pointers lead from ${way}; one range of lines would leave one`);
}

/** What an owner would ask about before merging, though the choices can be carried out. */
export function cautions(steps: readonly ChosenStep[]): string[] {
  return [...rulesArchived(steps), ...scatteredPointers(steps)];
}
