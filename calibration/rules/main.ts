import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { describeError } from '../../src/errors';
import { plural } from '../../src/text/words';
import { readInput } from '../../src/workspace/input';
import { clone, GITHUB } from '../corpus/clone';
import { deletionsIn } from './deletions';
import { figuresTable, withFigures } from './figures';
import { readLabels } from './labels';
import { cloneOf, LIST, readList, sampleOf } from './observe';
import { sheetOf } from './worksheet';

interface Flags {
  list: string;
  labels: string;
  page: string;
  clone?: string | true;
  deletions?: true;
}

function countDeletions(corpus: string, list: string): number {
  const results = readList(list)
    .filter(({ kind }) => kind === 'app')
    .flatMap((repository) => deletionsIn(cloneOf(corpus, repository)).map((result) => ({ ...result, ...repository })));
  const missed = results.filter(({ isWarned }) => !isWarned);
  for (const { repo, path, place } of missed) console.log(`no warning: ${repo} ${path}, cited at ${place}`);
  console.log(`${results.length - missed.length} of ${plural(results.length, 'deleted file')} got a warning`);
  return 0;
}

function calibrate(corpus: string, flags: Flags): number {
  const repositories = readList(flags.list);
  if (flags.clone)
    for (const repository of repositories)
      clone(corpus, repository, flags.clone === true ? GITHUB : flags.clone, { withHistory: true });
  if (flags.deletions) return countDeletions(corpus, flags.list);

  const stored = new Map(readLabels(flags.labels).map((label) => [label.id, label]));
  const drawn = repositories.flatMap((repository) =>
    sampleOf(corpus, repository).map((item) => {
      const label = stored.get(item.id);
      if (!label) console.log(`${sheetOf(item)}\n`);
      return label;
    }),
  );
  const labels = drawn.filter((label) => label !== undefined);
  if (labels.length < drawn.length) {
    console.error(
      `calibrate: ${plural(drawn.length - labels.length, 'item')} to label, so ${flags.page} was not written`,
    );
    return 1;
  }
  console.log(figuresTable(labels));
  writeFileSync(flags.page, withFigures(readInput(flags.page).toString(), labels));
  return 0;
}

const parser = new Command('calibrate')
  .description('Audits the listed repositories, prints what has no label yet, and otherwise writes the figures')
  .argument('<folder>', 'holds a clone of each, as owner+name')
  .option('--list <file>', 'the table of repositories', LIST)
  .option('--labels <file>', 'the table of labels', join(__dirname, 'labels.tsv'))
  .option('--page <file>', 'the page that shows the figures', join(__dirname, '../../docs/precision.md'))
  .option(
    '--clone [base]',
    'first clone what is missing, from GitHub or from what comes before owner/name in a git URL',
  )
  .option('--deletions', 'instead, delete cited files in a throw-away clone and count the warnings')
  .parse();

try {
  process.exitCode = calibrate(parser.args[0] as string, parser.opts<Flags>());
} catch (error) {
  console.error(`calibrate: ${describeError(error)}`);
  process.exitCode = 2;
}
