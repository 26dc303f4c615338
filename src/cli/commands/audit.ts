import { Option } from 'commander';
import { version } from '../../../package.json';
import { RULES, rulesCalled } from '../../../rules';
import { SEVERITIES, type Severity } from '../../../rules/rule';
import { runAudit } from '../../audit/audit';
import { isAtLeast } from '../../audit/findings';
import { toReport } from '../../audit/report';
import { InputError } from '../../errors';
import { renderRule } from '../../reporters/rule-page';
import { colorsFor } from '../../reporters/terminal';
import { renderAudit } from '../../reporters/text';
import { didYouMean } from '../../text/suggest';
import { locateFolder } from '../../workspace/open';
import { type AuditFlags, addAuditFlags, openSession, reportGaps } from '../audit-flags';
import { EXIT } from '../exit';
import { print } from '../output';
import { createParser, parse, wholeNumber } from '../parser';
import { addProbeFlags, type ProbeFlags, withProbes } from '../probe-flags';

interface Flags extends AuditFlags, ProbeFlags {
  json?: boolean;
  verbose?: boolean;
  top: number;
  failOn: Severity | 'never';
  budget?: number;
  explain?: string;
  experimentalAmbiguity?: boolean;
}

export async function run(args: string[]): Promise<number> {
  const parser = addProbeFlags(addAuditFlags(createParser('audit').version(version).argument('[path]')))
    .option('--json', 'print JSON')
    .option('--verbose', 'list every file and show every finding in full')
    .option('--top <n>', 'how many of the heaviest files to show', wholeNumber(0), 5)
    .addOption(
      new Option('--fail-on <severity>', 'exit with 1 on a finding this grave')
        .choices([...SEVERITIES, 'never'])
        .default('warn'),
    )
    .option('--budget <tokens>', 'exit with 3 above this many resident tokens', wholeNumber(0))
    .option('--experimental-ambiguity', 'also look for skills whose triggers overlap')
    .option('--explain <rule>', 'describe a rule');
  const { flags, operands } = parse<Flags>(parser, args);
  if (flags.explain !== undefined) {
    const rules = rulesCalled(flags.explain);
    if (rules.length === 0)
      throw new InputError(
        `unknown rule "${flags.explain}"${didYouMean(
          flags.explain,
          RULES.map(({ name }) => name),
        )}`,
      );
    print(rules.map((rule) => renderRule(rule)).join('\n\n'));
    return EXIT.clean;
  }
  const session = openSession(locateFolder(operands[0] ?? '.'), flags);
  const rules = flags.experimentalAmbiguity ? ({ 'skill/trigger-overlap': 'info' } as const) : undefined;
  const audit = runAudit(session.workspace, session.cwd, {
    ...(await withProbes(session, flags)),
    budget: flags.budget,
    rules,
  });
  print(
    flags.json
      ? JSON.stringify({ ...toReport(audit), runtime: { ms: Math.round(process.uptime() * 1000) } }, null, 2)
      : renderAudit(audit, { colors: colorsFor(process.stdout), verbose: flags.verbose ?? false, top: flags.top }),
  );
  const { failOn } = flags;
  if (reportGaps(session.workspace) !== EXIT.clean) return EXIT.badInput;
  if (audit.findings.some(({ rule }) => rule === 'budget/exceeded')) return EXIT.overBudget;
  return failOn !== 'never' && audit.findings.some(({ severity }) => isAtLeast(severity, failOn))
    ? EXIT.findings
    : EXIT.clean;
}
