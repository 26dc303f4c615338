import { type Command, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { SEVERITIES } from '../../rules/rule';
import type { GrowthLimit } from '../audit/run/comparison';
import type { FailOn } from '../config/config';
import { InputError } from '../errors';
import { addAuditFlags } from './audit-flags';
import { COMMANDS } from './catalogue';
import { FORMATS, type Format } from './formats';
import { createParser, parse, repeatable, wholeNumber } from './parser';
import { addProbeFlags } from './probe-flags';
import type { AuditFlags, ProbeFlags } from './session';

export interface Flags extends AuditFlags, ProbeFlags {
  registry?: boolean;
  watch?: boolean;
  experimentalAmbiguity?: boolean;
  explain?: string;
  format: Format;
  output?: string;
  verbose?: boolean;
  top?: number;
  failOn?: FailOn;
  budget?: number;
  baseline?: string;
  compare?: string;
  maxGrowth?: GrowthLimit;
  fix?: boolean;
  demote?: boolean;
  only?: string[];
}

function growthLimit(value: string): GrowthLimit {
  const [, percent, tokens] = /^(?:(\d+(?:\.\d+)?)%|(\d+))$/.exec(value) ?? [];
  if (percent !== undefined) return { amount: Number(percent), unit: 'percent' };
  if (tokens !== undefined) return { amount: Number(tokens), unit: 'tokens' };
  throw new InvalidArgumentError('Expected tokens, such as 500, or a percentage, such as 5%.');
}

const COMMON_USES = `ctxtare shows what your coding agent loads before you type, what it costs, and what fails to load.

  ctxtare                              audit this repository
  ctxtare --fix | git apply            repair what has one right answer
  ctxtare shrink                       choose what to move out of every request
  ctxtare why FILE                     see whether each agent loads a file
  ctxtare --compare origin/main        fail on what a change breaks
  ctxtare path/to/SKILL.md --watch     check a skill while you write it
  ctxtare --registry                   check a plugin or a library of skills
`;

function commandList(): string {
  const rows = Object.entries(COMMANDS).filter(([name]) => name !== 'audit');
  const lines = rows.map(([name, summary]) => `  ${name.padEnd(8)}${summary}`);
  return `\nCommands, each with its own --help:\n${lines.join('\n')}\n\nExit codes: 0 clean, 1 findings, 2 usage error or unreadable input, 3 over the budget.`;
}

function auditParser(): Command {
  const parser = createParser('audit')
    .version(version)
    .argument('[path...]', 'a repository, a folder in it, or files and skill folders');
  addAuditFlags(parser.optionsGroup('What to audit:'))
    .option('--registry', 'check the skills, plugins and marketplaces below the folder, as if installed')
    .option('--experimental-ambiguity', 'also look for skills whose triggers overlap');
  addProbeFlags(parser.optionsGroup('Starting programs:'));
  return parser
    .optionsGroup('Output:')
    .addOption(new Option('--format <format>', 'the report format; text by default').choices(FORMATS))
    .option('--json', 'short for --format json')
    .option('--markdown', 'short for --format markdown')
    .option('--output <file>', 'write to a file instead of stdout')
    .option('--verbose', 'list every file, and show every finding in full')
    .option('--top <n>', 'how many of the largest files to show (default: 5)', wholeNumber(0))
    .addOption(
      new Option('--watch', 'run again whenever a file is saved').conflicts([
        'baseline',
        'fix',
        'mcpProbe',
        'hookProbe',
      ]),
    )
    .option('--explain <rule>', 'describe a rule')
    .optionsGroup('Failing a build:')
    .addOption(
      new Option(
        '--fail-on <severity>',
        'exit with 1 on a finding of this severity or higher; warn by default',
      ).choices([...SEVERITIES, 'never']),
    )
    .option('--budget <tokens>', 'exit with 3 if an agent loads more resident tokens than this', wholeNumber(0))
    .option('--baseline <file>', 'save this run to a file, for a later --compare; implies --no-global')
    .option(
      '--compare <file|revision>',
      'report only what changed since a baseline file or git revision; implies --no-global',
    )
    .option('--max-growth <tokens|percent>', 'with --compare: exit with 1 if resident tokens grow by more', growthLimit)
    .optionsGroup('Patches:')
    .addOption(
      new Option('--fix', 'print a patch of repairs and safe deletions; no file is changed').conflicts([
        'baseline',
        'compare',
      ]),
    )
    .option('--demote', 'also move text to where it loads on demand')
    .option('--only <rule|fingerprint>', 'limit the patch to this rule or finding; can be repeated', repeatable)
    .addHelpText('before', COMMON_USES)
    .addHelpText('after', commandList);
}

export function parseAuditArgs(args: string[]): { flags: Flags; operands: string[] } {
  const { flags, operands } = parse<Flags & { json?: boolean; markdown?: boolean }>(auditParser(), args);
  const asked = new Set([flags.format, flags.json && 'json', flags.markdown && 'markdown'].filter(Boolean) as Format[]);
  const [format = 'text', other] = asked;
  if (other) throw new InputError(`choose one format, not both ${format} and ${other}`);
  if (flags.maxGrowth && flags.compare === undefined) throw new InputError('--max-growth needs --compare');
  if (flags.fix && format !== 'text') {
    throw new InputError(`--fix prints a patch, not ${format}; ctxtare plan gives the changes as JSON or Markdown`);
  }
  const isGate = flags.baseline !== undefined || flags.compare !== undefined;
  return { flags: { ...flags, format, global: flags.global && !isGate }, operands };
}
