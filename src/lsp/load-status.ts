import { harnessNamed } from '../audit/run/select-agents';
import { explainFile, tokensIn, type Verdict } from '../audit/views/why';
import { code, prose } from '../reporters/markdown-text';
import { formatNumber, plural } from '../text/words';
import type { FileView } from './file-view';

/** What each agent does with a file: those in use, then the others. */
export function verdictsOn({ audit, cwd }: FileView, path: string): Verdict[] {
  return explainFile(audit.workspace, path, cwd, audit.settings).agents;
}

export function agentNameOf({ harness }: Verdict): string {
  const { label, evidence } = harnessNamed(harness);
  return evidence === 'documented' ? `${label} (documented)` : label;
}

function statusIfInstalled({ problems }: Verdict, outcome: NonNullable<Verdict['ifInstalled']>): string {
  const { status, folder, listingTokens, bodyTokens } = outcome;
  if (status === 'rejected') return `and in ${folder}/ it would be rejected: ${problems[0]?.cause}`;
  const listing = status === 'listed' ? `${plural(listingTokens, 'token')} always` : 'no listing';
  return `in ${folder}/ it would take ${listing} and ${formatNumber(bodyTokens)} on demand`;
}

/** Always, on demand, or never and why; with the tokens. */
export function loadStatus(verdict: Verdict): string {
  if (verdict.plugin) {
    const installed = { ...verdict, plugin: undefined, loaded: verdict.class === 'resident' };
    return `once ${verdict.plugin} is installed, ${loadStatus(installed)}`;
  }
  const [always, onDemand, lost] = (['resident', 'onDemand', 'dropped'] as const).map((own) => tokensIn(verdict, own));
  const rest = lost ? `; ${formatNumber(lost)} more are never read` : '';
  if (verdict.loaded && onDemand)
    return `${plural(always ?? 0, 'token')} always, ${formatNumber(onDemand)} on demand${rest}`;
  if (verdict.loaded) return `always, ${plural(always ?? 0, 'token')}${rest}`;
  if (verdict.class === 'onDemand') return `on demand${onDemand ? `, ${plural(onDemand, 'token')}` : ''}${rest}`;
  const never = `never, because ${verdict.reason}`;
  if (verdict.ifInstalled) return `${never}; ${statusIfInstalled(verdict, verdict.ifInstalled)}`;
  return lost ? `${never} (${plural(lost, 'token')})` : never;
}

/** Where the agents start, unless that is the repository's root. */
export function startNote({ audit: { workspace }, cwd }: FileView): string | undefined {
  return cwd === workspace.root ? undefined : `Started in ${workspace.display(cwd)}/`;
}

function detailsOf(verdict: Verdict): string {
  const isSent = verdict.loaded || verdict.class === 'onDemand';
  const details = isSent ? ` (${verdict.reason})` : verdict.inUse && verdict.remedy ? `. ${verdict.remedy}` : '';
  return `- **${agentNameOf(verdict)}**${verdict.inUse ? '' : ', not in use here'}: ${prose(loadStatus(verdict) + details)}`;
}

/** In Markdown, how some agents load a file. */
export function describeLoading(view: FileView, path: string, verdicts: readonly Verdict[]): string {
  const start = startNote(view);
  const title = `${code(view.audit.workspace.display(path))}${start ? `. ${prose(start)}` : ''}`;
  return [title, '', ...verdicts.map(detailsOf)].join('\n');
}
