import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { describeError } from '../../src/errors';
import { planPatch } from '../../src/patch';
import { table } from '../../src/reporters/table';
import { planChoices } from '../../src/shrink';
import { parseChoices } from '../../src/shrink/choices';
import { readInput } from '../../src/workspace/input';
import { auditFolder } from './check';
import { CHANGE_COLUMNS, figuresIn, KINDS, PATCH_COLUMNS } from './labels';

function writeWorksheet(clones: string, choices: string, output: string): void {
  const patches: unknown[][] = [Object.keys(PATCH_COLUMNS)];
  const changes: unknown[][] = [Object.keys(CHANGE_COLUMNS)];
  mkdirSync(output, { recursive: true });
  for (const name of readdirSync(clones).sort()) {
    const [repo, folder, file] = [name.replace('+', '/'), join(clones, name), join(choices, `${name}.json`)];
    const commit = execFileSync('git', ['-C', folder, 'rev-parse', 'HEAD']).toString().trim();
    const audit = auditFolder(folder);
    const made = {
      chosen: planChoices(audit, parseChoices(readInput(file), file).choices),
      automatic: planPatch(audit, { demote: true }),
    };
    for (const kind of KINDS) {
      const { diff, outcome, changes: own } = made[kind];
      const totals = [audit, outcome].map(({ agents }) => agents[0].total('resident'));
      if (own.length > 0) writeFileSync(join(output, `${name}.${kind}.patch`), diff());
      patches.push([repo, commit, kind, ...totals, own.length, ...(own.length > 0 ? ['', ''] : ['empty', '-'])]);
      for (const { action, path, line, endLine } of own)
        changes.push([repo, kind, action, `${path}:${line}-${endLine}`, '', '']);
    }
  }
  for (const [name, rows] of Object.entries({ patches, changes })) {
    writeFileSync(join(output, `${name}.tsv`), rows.map((row) => `${row.join('\t')}\n`).join(''));
  }
}

const parser = new Command('blind');
parser
  .command('worksheet')
  .description('Writes both patches of each repository, and the tables in which a judge labels them')
  .argument('<clones>', 'holds a clone of each repository, as OWNER+NAME')
  .argument('<choices>', 'holds the choices for each, as OWNER+NAME.json')
  .argument('<output>', "a folder outside this repository, since the patches hold other people's text")
  .action(writeWorksheet);
parser
  .command('figures')
  .description('Prints the figures that follow from the labelled tables')
  .argument('[labels]', 'the folder of the tables', join(__dirname, 'labels'))
  .action((labels: string) => console.log(table([['', ...KINDS], ...figuresIn(labels)], 'lrr').join('\n')));

try {
  parser.parse();
} catch (error) {
  console.error(`blind: ${describeError(error)}`);
  process.exitCode = 2;
}
