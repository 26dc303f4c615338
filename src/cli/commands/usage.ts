import { usageJson, usageText } from '../../reporters/usage';
import { plural } from '../../text/words';
import { describeDamage } from '../../transcripts/transcript';
import { listTranscripts, summariseUsage } from '../../transcripts/usage';
import { PRICES_EXAMPLE, parsePrices } from '../../transcripts/usage/prices';
import { parseSince } from '../../transcripts/usage/time';
import { locateFolder } from '../../workspace/open';
import { addAuditFlags } from '../audit-flags';
import { EXIT } from '../exit';
import { note, print, resultColors } from '../output';
import { createParser, parse, wholeNumber } from '../parser';
import { addProbeFlags } from '../probe-flags';
import { type AuditFlags, openSession, type ProbeFlags, withProbes } from '../session';

interface Flags extends AuditFlags, ProbeFlags {
  since?: string;
  prices?: string;
  showText?: boolean;
  top?: number;
  json?: boolean;
}

function showProgress(done: number, total: number): void {
  if (process.stderr.isTTY)
    process.stderr.write(`\r\x1b[K${done < total ? `read ${done} of ${total} transcripts` : ''}`);
}

export async function run(args: string[]): Promise<number> {
  const parser = createParser('usage')
    .argument('[transcript...]', 'files, or folders of them; by default those of this repository')
    .option('--since <time>', 'a date such as 2026-03-01, or a span such as 12h, 7d or 4w')
    .option('--prices <list>', `for a million tokens, as in ${PRICES_EXAMPLE}`)
    .option('--show-text', "print each conversation's first prompt, and the commands behind the largest results")
    .option('--top <n>', 'how many conversations, and how many skills, subagents and servers, to list', wholeNumber(0))
    .option('--json', 'print JSON');
  const { flags, operands } = parse<Flags>(addProbeFlags(addAuditFlags(parser)), args);
  const since = flags.since === undefined ? undefined : parseSince(flags.since, Date.now());
  const prices = flags.prices === undefined ? undefined : parsePrices(flags.prices);

  const session = openSession(locateFolder('.'), flags);
  const transcripts = listTranscripts(session, operands);
  const harnesses = transcripts.formats.filter((format) => format !== 'chat');
  const settings = await withProbes({ ...session, settings: { ...session.settings, harnesses } }, flags);
  const options = { since, prices, showText: flags.showText, onProgress: showProgress };
  const summary = summariseUsage({ ...session, settings }, transcripts, options);

  const { conversations, damaged, errors, fromElsewhere } = summary;
  if (flags.json) print(usageJson(summary));
  else if (conversations.length > 0) print(usageText(summary, resultColors(), flags.top));
  else if (errors.length === 0) {
    const where = operands.length > 0 ? 'in these transcripts' : 'for this repository';
    print(
      `No conversation of Claude Code, Codex or Gemini CLI is recorded ${where}${flags.since ? ` since ${flags.since}` : ''}.`,
    );
  }
  if (fromElsewhere > 0) {
    note(
      `${plural(fromElsewhere, 'conversation')} ran in another folder, but the resident context is this repository's`,
    );
  }
  for (const damage of damaged) note(describeDamage(damage.path, damage));
  for (const error of errors) note(error);
  return errors.length > 0 ? EXIT.badInput : EXIT.clean;
}
