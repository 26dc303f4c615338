import { plural } from '../../src/text/words';
import type { Half } from '../corpus/repositories';
import type { Figures } from './figures';
import { RUNS, type Run } from './observe';
import type { Precision } from './precision';
import { percent } from './summary';

const RUN_NAMES: Record<Run, string> = {
  default: 'in an audit',
  registry: 'with `--registry`',
  'opt-in': 'when switched on',
};

function runsOf(rule: string, { precision }: Figures, half: Half) {
  return RUNS.flatMap((run) => {
    const own = precision[half][run].rules[rule];
    return own ? [{ run, ...own }] : [];
  });
}

function fraction({ precision, right, labelled }: Precision): string {
  return `${percent(precision)} (${right} of ${labelled})`;
}

function clausesOf(rule: string, figures: Figures, half: Half): string {
  const clauses = runsOf(rule, figures, half).map(({ run, all, warnAndAbove, repositories }) => {
    const sampled = all.labelled < all.findings ? `, sampled from ${plural(all.findings, 'finding')}` : '';
    const isMixed = warnAndAbove.labelled > 0 && warnAndAbove.labelled < all.labelled;
    const grave = isMixed ? `, and ${fraction(warnAndAbove)} at warn or above` : '';
    return `${fraction(all)} ${RUN_NAMES[run]}${sampled}, in ${plural(repositories, 'repository', 'repositories')}${grave}`;
  });
  return clauses.join('; ');
}

/** For the table of rules. */
export function precisionCell(rule: string, figures: Figures): string {
  const cells = runsOf(rule, figures, 'held-out').map(
    ({ run, all }) => `${fraction(all)}${run === 'registry' ? ` ${RUN_NAMES[run]}` : ''}`,
  );
  return cells.join('; ') || 'no finding';
}

export function precisionSentence(rule: string, figures: Figures): string {
  const [heldOut, tuning] = [clausesOf(rule, figures, 'held-out'), clausesOf(rule, figures, 'tuning')];
  if (!heldOut && !tuning)
    return 'Precision: not measured, since the rule had no finding in either half of the corpus.';
  const first = heldOut
    ? `Precision in the held-out half, model-labelled: ${heldOut}.`
    : 'Precision: not measured, since the rule had no finding in the held-out half.';
  return tuning ? `${first} In the half that the rules were tuned on: ${tuning}.` : first;
}
