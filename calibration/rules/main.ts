import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { describeError } from '../../src/errors';
import { plural } from '../../src/text/words';
import { readInput } from '../../src/workspace/input';
import { LIST, readRepositories } from '../corpus/repositories';
import { figuresOf } from './figures';
import { readLabels } from './labels';
import { drawLines } from './lines';
import { observe } from './observe';
import { withFigures } from './page';
import { sampleFindings } from './precision';
import { keyOfLine } from './recall';
import { summaryOf } from './summary';
import { findingSheet, lineSheet } from './worksheet';

interface Flags {
  list: string;
  labels: string;
  output: string;
  page: string;
}

function calibrate(corpus: string, flags: Flags): number {
  const labels = readLabels(flags.labels);
  const observations = readRepositories(flags.list).map((repository) => ({
    half: repository.half,
    ...observe(corpus, repository),
  }));
  const findings = observations.flatMap((own) => own.findings);
  const drawn = drawLines(observations.flatMap(({ half, lines }) => (half === 'held-out' ? lines : [])));
  const figures = figuresOf(findings, drawn, labels);
  const sheets = [
    ...drawn.filter((line) => !labels.lines.has(keyOfLine(line))).map(lineSheet),
    ...sampleFindings(findings)
      .filter(({ id }) => !labels.findings.has(id))
      .map(findingSheet),
  ];
  console.log([...sheets, summaryOf(figures)].join('\n\n'));
  if (sheets.length > 0) {
    console.error(`calibrate: ${plural(sheets.length, 'item')} to label, so ${flags.output} was not written`);
    return 1;
  }
  writeFileSync(flags.page, withFigures(readInput(flags.page).toString(), figures));
  writeFileSync(flags.output, `${JSON.stringify(figures, null, 2)}\n`);
  return 0;
}

const parser = new Command('calibrate')
  .description('Audits the corpus, lists what has no label yet, and otherwise writes precision and recall')
  .argument('<corpus>', 'the folder that `npm run corpus` filled')
  .option('--list <file>', 'the table of repositories', LIST)
  .option('--labels <folder>', 'holds findings.tsv and lines.tsv', join(__dirname, 'labels'))
  .option('--output <file>', 'where the figures go', join(__dirname, 'figures.json'))
  .option('--page <file>', 'the page that shows the overall figures', join(__dirname, '../../docs/precision.md'))
  .parse();

try {
  process.exitCode = calibrate(parser.args[0] as string, parser.opts<Flags>());
} catch (error) {
  console.error(`calibrate: ${describeError(error)}`);
  process.exitCode = 2;
}
