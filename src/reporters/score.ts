import type { Audit } from '../audit/run/audit';
import type { Scorecard, ScoreVerdict } from '../audit/scores/scorecard';
import { formatNumber, plural } from '../text/words';
import { agentLabel, percentOf } from './figures';
import { type NextCall, renderNextCall } from './shrink';
import { table } from './table';
import { type Colors, inertLine } from './terminal';

const HEADER = ['Verdict', 'Score', 'Footprint', 'Load-bearing', 'Integrity', 'Redundancy', 'Tokens', 'File'];

function listingLine({ skills, tokens, budget, needed, unit }: NonNullable<Scorecard['skillListing']>): string {
  const size = `Skill listing: ${plural(skills, 'entry', 'entries')}, ${plural(tokens, 'token')}`;
  if (budget === undefined || needed === undefined) return `${size}; this agent sets it no budget`;
  const share = `${formatNumber(needed)} of its budget of ${formatNumber(budget)} ${unit} (${percentOf(needed, budget)})`;
  return `${size}; with the agent's own it needs ${share}`;
}

export function renderScorecard(
  { agents: [agent] }: Audit,
  { files, skillListing }: Scorecard,
  next: NextCall,
  colors: Colors,
): string {
  const paints: Record<ScoreVerdict, (text: string) => string> = {
    KEEP: colors.green,
    TRIM: colors.cyan,
    DEMOTE: colors.yellow,
    CUT: colors.red,
  };
  const rows = files.map(({ verdict, total, scores, tokens, path }) => [
    paints[verdict](verdict),
    `${total}/8`,
    ...Object.values(scores).map(String),
    formatNumber(tokens),
    inertLine(path),
  ]);
  const [header = '', ...lines] = table([HEADER, ...rows], 'lrrrrrrl');
  const body = files.flatMap(({ recommendation }, index) => [
    lines[index] ?? '',
    ...(recommendation ? [`         ${colors.dim(inertLine(recommendation))}`] : []),
  ]);
  return [
    colors.bold(`${agentLabel(agent.harness)} sends ${plural(files.length, 'file')} with every request`),
    colors.dim(
      `${agent.tokenizer.label} tokens, ${agent.tokenizer.accuracy}. Each measure is 0 to 2; higher is better.`,
    ),
    ...(files.length > 0 ? ['', colors.dim(header), ...body] : []),
    ...(skillListing ? ['', listingLine(skillListing)] : []),
    '',
    ...renderNextCall(next),
  ].join('\n');
}
