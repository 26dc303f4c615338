import { plural } from '../../src/text/words';
import { BLIND, type Figures, type RunFigures } from './figures';
import { RUNS, type Run } from './observe';
import type { Precision } from './precision';
import { percent } from './summary';

const RUN_NAMES: Record<Run, string> = {
  default: 'in an audit',
  registry: 'with `--registry`',
  'opt-in': 'when switched on',
};

type Runs = Record<Run, RunFigures>;

function runsOf(rule: string, runs: Runs) {
  return RUNS.flatMap((run) => {
    const own = runs[run].rules[rule];
    return own ? [{ run, ...own }] : [];
  });
}

function fraction({ precision, right, labelled }: Precision): string {
  return `${percent(precision)} (${right} of ${labelled})`;
}

function clausesOf(rule: string, runs: Runs): string {
  const clauses = runsOf(rule, runs).map(({ run, all, warnAndAbove, repositories }) => {
    const sampled = all.labelled < all.findings ? `, sampled from ${plural(all.findings, 'finding')}` : '';
    const isMixed = warnAndAbove.labelled > 0 && warnAndAbove.labelled < all.labelled;
    const grave = isMixed ? `, and ${fraction(warnAndAbove)} at warn or above` : '';
    return `${fraction(all)} ${RUN_NAMES[run]}${sampled}, in ${plural(repositories, 'repository', 'repositories')}${grave}`;
  });
  return clauses.join('; ');
}

/** For the table of rules. */
export function precisionCell(rule: string, runs: Runs): string {
  const cells = runsOf(rule, runs).map(
    ({ run, all }) => `${fraction(all)}${run === 'registry' ? ` ${RUN_NAMES[run]}` : ''}`,
  );
  return cells.join('; ') || 'not measured';
}

export function precisionSentence(rule: string, figures: Figures): string {
  const [fitted, blind] = [clausesOf(rule, figures.precision.whole), clausesOf(rule, BLIND.precision)];
  const first = fitted
    ? `Precision on the corpus that the rules were fitted to, model-labelled: ${fitted}.`
    : 'Precision: not measured, since the rule has no finding in the corpus.';
  return blind ? `${first} Blind, before that fitting: ${blind}.` : first;
}
