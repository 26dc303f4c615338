import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { describeError } from '../../src/errors';
import { planPatch } from '../../src/patch';
import { table } from '../../src/reporters/table';
import { uniqueBy } from '../../src/text/collections';
import { plural } from '../../src/text/words';
import { folderOf, HALVES, LIST, type Repository, readRepositories } from '../corpus/repositories';
import { auditFolder } from './check';
import { readLabels } from './labels';
import { type Exhibit, exhibitsOf } from './review';
import { type Harm, harmOf, share } from './shares';

interface Flags {
  list: string;
  labels: string;
  output: string;
  all?: boolean;
}

function exhibitsIn(corpus: string, repository: Repository): Exhibit[] {
  const audit = auditFolder(folderOf(corpus, repository));
  const exhibits = [false, true].flatMap((demote) => exhibitsOf(repository.repo, planPatch(audit, { demote })));
  return uniqueBy(exhibits, ({ id }) => id);
}

function summaryOf(figures: Record<string, Harm>): string {
  const rows = Object.entries(figures).flatMap(([pass, harm]) =>
    ([...HALVES, 'all'] as const).map((part) => {
      const { deleted, move } = harm[part];
      return [
        `${pass}, ${part}`,
        share(deleted.harmful, deleted.labelled),
        share(move.harmful, move.labelled),
        share(move.flawed, move.labelled),
      ];
    }),
  );
  return table([['Labels', 'Harmful deletions', 'Harmful moves', 'Flawed moves'], ...rows], 'lrrr').join('\n');
}

function judge(corpus: string, flags: Flags): number {
  const applications = readRepositories(flags.list).filter(({ kind }) => kind === 'app');
  const blind = readLabels(join(flags.labels, 'blind.tsv'));
  const labels = new Map(readLabels(join(flags.labels, 'current.tsv')).map((label) => [label.id, label]));
  const exhibits = applications.flatMap((repository) => exhibitsIn(corpus, repository));
  const unlabelled = exhibits.filter(({ id }) => !labels.has(id));
  for (const exhibit of flags.all ? exhibits : unlabelled) console.log(JSON.stringify(exhibit));
  if (flags.all) return 0;
  if (unlabelled.length > 0) {
    console.error(`harm: ${plural(unlabelled.length, 'change')} to label, so ${flags.output} was not written`);
    return 1;
  }
  const current = exhibits.flatMap(({ id }) => labels.get(id) ?? []);
  const figures = { blind: harmOf(blind, applications), current: harmOf(current, applications) };
  writeFileSync(flags.output, `${JSON.stringify(figures, null, 2)}\n`);
  console.log(summaryOf(figures));
  return 0;
}

const parser = new Command('harm')
  .description('Prints the deleted lines and moves that have no label yet, and otherwise writes the shares of harm')
  .argument('<corpus>', 'the folder that `npm run corpus` filled')
  .option('--list <file>', 'the table of repositories', LIST)
  .option('--labels <folder>', 'holds blind.tsv and current.tsv', join(__dirname, 'labels'))
  .option('--output <file>', 'where the figures go', join(__dirname, 'figures.json'))
  .option('--all', 'only print every deleted line and every move, labelled or not')
  .parse();

try {
  process.exitCode = judge(parser.args[0] as string, parser.opts<Flags>());
} catch (error) {
  console.error(`harm: ${describeError(error)}`);
  process.exitCode = 2;
}
