import { runAudit } from '../../audit/run/audit';
import { makeScorecard } from '../../audit/scores/scorecard';
import { InputError } from '../../errors';
import { renderScorecard } from '../../reporters/score';
import { locateFolder } from '../../workspace/open';
import { addAuditFlags } from '../audit-flags';
import { print, resultColors } from '../output';
import { createParser, parse } from '../parser';
import { type AuditFlags, openSession, reportGaps } from '../session';
import { nextCall } from '../shrink-call';

export function run(args: string[]): number {
  const parser = addAuditFlags(createParser('score').argument('[path]', 'the folder', '.')).option(
    '--json',
    'print JSON',
  );
  const { flags, operands } = parse<AuditFlags & { json?: boolean }>(parser, args);
  if (flags.harness && (flags.harness.length > 1 || flags.harness[0] === 'all')) {
    throw new InputError('score judges the files of one agent: give --harness one name');
  }
  const { workspace, cwd, settings } = openSession(locateFolder(operands[0] ?? '.'), flags);
  const audit = runAudit(workspace, cwd, settings);
  const scorecard = makeScorecard(audit);
  print(
    flags.json
      ? JSON.stringify(scorecard, null, 2)
      : renderScorecard(audit, scorecard, nextCall(audit, operands[0] ?? '.', flags), resultColors()),
  );
  return reportGaps(workspace);
}
