import { Option } from 'commander';
import { runAudit } from '../../audit/run/audit';
import { makePlan } from '../../patch/plan';
import { Selection } from '../../patch/select';
import { renderPlan, renderPlanAsMarkdown } from '../../reporters/plan';
import { locateFolder } from '../../workspace/open';
import { addAuditFlags } from '../audit-flags';
import { note, print, resultColors } from '../output';
import { createParser, parse, repeatable } from '../parser';
import { type AuditFlags, openSession, reportGaps } from '../session';
import { nextCall } from '../shrink-call';

interface Flags extends AuditFlags {
  format: 'text' | 'json' | 'markdown';
  demote?: boolean;
}

export function run(args: string[]): number {
  const parser = addAuditFlags(createParser('plan').argument('[path]', 'the folder', '.'))
    .addOption(new Option('--format <format>', 'how to print').choices(['text', 'json', 'markdown']).default('text'))
    .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }))
    .addOption(new Option('--markdown', 'the same as --format markdown').implies({ format: 'markdown' }))
    .option('--demote', 'include moves, as by default')
    .option('--no-demote', 'leave moves out, as --fix alone does')
    .option('--only <rule|fingerprint>', 'plan this part of the patch; may repeat', repeatable);
  const { flags, operands } = parse<Flags>(parser, args);
  const options = { demote: flags.demote ?? true, only: flags.only };
  const selection = new Selection(options);
  const { workspace, cwd, settings } = openSession(locateFolder(operands[0] ?? '.'), flags);
  const audit = runAudit(workspace, cwd, settings);
  const plan = makePlan(audit, options);

  if (flags.format === 'json') print(JSON.stringify(plan, null, 2));
  else {
    const next = nextCall(audit, operands[0] ?? '.', flags);
    print(flags.format === 'markdown' ? renderPlanAsMarkdown(plan, next) : renderPlan(plan, next, resultColors()));
  }
  for (const line of selection.notes(audit.findings)) note(line);
  return reportGaps(workspace);
}
