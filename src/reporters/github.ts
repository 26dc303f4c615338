import type { Audit } from '../audit/run/audit';
import type { Finding } from '../audit/run/findings';
import type { Outcome } from '../audit/views/outcome';
import { maskSecrets } from '../text/secrets';
import { listOf } from '../text/words';
import { absolutePath, childOf, isAbsolute, isInside, relative } from '../workspace/paths';
import { describeLoosening, growthFailures, NEWER_RULES } from './comparison/wording';
import { adviceOf, basisOf, findingsThatCount, headlineOf, isWhole, unmeasuredGroups, verdictOf } from './overview';
import { inertLine } from './terminal';

const COMMANDS = { error: 'error', warn: 'warning', info: 'notice' } as const;

type Properties = Record<string, string | number | undefined>;

/** The runner also obeys `##[command]` anywhere in a plain line, so users' text appears only inside a command. */
function command(name: string, properties: Properties, lines: string[]): string {
  const pairs = Object.entries(properties)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${inertLine(String(value)).replace(/[%:,]/g, encodeURIComponent)}`);
  const data = lines.map((line) => inertLine(maskSecrets(line)).replaceAll('%', '%25')).join('%0A');
  return `::${name} ${pairs.join(',')}::${data}`;
}

/** GitHub wants paths from the repository's root. A checkout without git has only the runner's word for where that is. */
function prefixOf({ workspace }: Audit, checkout: string | undefined): string {
  if (!checkout || workspace.exists(childOf(workspace.root, '.git'))) return '';
  const top = absolutePath(checkout);
  return top !== workspace.root && isInside(top, workspace.root) ? `${relative(top, workspace.root)}/` : '';
}

function annotation(audit: Audit, finding: Finding, prefix: string): string {
  const { severity, rule, path, line, endLine, column, endColumn, message } = finding;
  const lines = [message, `${adviceOf(finding)} (${basisOf(audit, finding)})`];
  const title = `ctxtare ${rule}`;
  if (path === '.' || /^(?:~|\.\.)\//.test(path) || isAbsolute(path))
    return command(COMMANDS[severity], { title }, [`In ${path}:${line}`, ...lines]);
  // GitHub takes columns only within one line, and counts the last one in.
  const columns = line === endLine && endColumn > column ? { col: column, endColumn: endColumn - 1 } : {};
  // The log shows the message without the properties.
  return command(COMMANDS[severity], { file: prefix + path, line, endLine, ...columns, title }, [
    ...lines,
    `At ${prefix}${path}:${line}`,
  ]);
}

/** Workflow commands. `checkout` is the runner's `GITHUB_WORKSPACE`. */
export function renderAnnotations(outcome: Outcome, checkout?: string): string {
  const { audit, comparison } = outcome;
  const prefix = prefixOf(audit, checkout);
  const lines = [`ctxtare: ${headlineOf(outcome)}. ${verdictOf(outcome)}`];
  const unmeasured = unmeasuredGroups(audit).map(({ names, reason }) => `${listOf(names, 6)}: ${reason}`);
  // GitHub shows only the first few annotations of a step, so what concerns the whole run comes first.
  for (const failure of growthFailures(comparison))
    lines.push(command('error', { title: 'ctxtare growth' }, [failure]));
  const { loosened = [], caveats = [], fromNewerRules = [] } = comparison ?? {};
  if (loosened.length > 0)
    lines.push(command('warning', { title: 'ctxtare looser checks' }, loosened.map(describeLoosening)));
  const remarks = [
    ...caveats,
    ...(fromNewerRules.length > 0 ? [`${NEWER_RULES.title}: ${fromNewerRules.length}. ${NEWER_RULES.advice}`] : []),
  ];
  if (remarks.length > 0) lines.push(command('notice', { title: 'ctxtare comparison' }, remarks));
  if (unmeasured.length > 0)
    lines.push(command(isWhole(audit) ? 'notice' : 'error', { title: 'ctxtare unmeasured' }, unmeasured));
  return [...lines, ...findingsThatCount(outcome).map((finding) => annotation(audit, finding, prefix))].join('\n');
}
