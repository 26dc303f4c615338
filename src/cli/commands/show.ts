import { measureAgents } from '../../audit/run/audit';
import { InputError } from '../../errors';
import { sentText } from '../../harnesses/sent-text';
import { inertText } from '../../reporters/terminal';
import { maskSecrets } from '../../text/secrets';
import { locateFolder } from '../../workspace/open';
import { addAuditFlags } from '../audit-flags';
import { note, print } from '../output';
import { createParser, parse } from '../parser';
import { addProbeFlags } from '../probe-flags';
import { type AuditFlags, openSession, type ProbeFlags, reportGaps, withProbes } from '../session';

export async function run(args: string[]): Promise<number> {
  const parser = addProbeFlags(addAuditFlags(createParser('show').argument('[path]', 'the folder', '.')));
  const { flags, operands } = parse<AuditFlags & ProbeFlags>(parser, args);
  if (flags.harness && (flags.harness.length > 1 || flags.harness[0] === 'all')) {
    throw new InputError('show prints the text of one agent: give --harness one name');
  }
  const session = openSession(locateFolder(operands[0] ?? '.'), flags);
  const { workspace, cwd } = session;
  const [{ harness }] = measureAgents(workspace, cwd, session.settings).agents;
  const settings = await withProbes({ ...session, settings: { ...session.settings, harnesses: [harness.id] } }, flags);
  const [{ context }] = measureAgents(workspace, cwd, settings).agents;

  const text = maskSecrets(sentText(context.entries));
  // A pipe gets the text as it is sent; a terminal must not act on escapes in it.
  print(process.stdout.isTTY ? inertText(text) : text);
  if (harness.evidence === 'documented') note(`${harness.label} is documented, not recorded`);
  if (text === '') note(`${harness.label} sends nothing from your files`);
  for (const { name, reason } of context.unmeasured) note(`not shown: ${name}: ${maskSecrets(reason)}`);
  return reportGaps(workspace);
}
