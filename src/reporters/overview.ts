import type { Audit } from '../audit/run/audit';
import { newFindings } from '../audit/run/comparison';
import type { Finding } from '../audit/run/findings';
import type { Measurement } from '../audit/run/measure';
import { harnessNamed } from '../audit/run/select-agents';
import type { Outcome } from '../audit/views/outcome';
import { unmeasuredOf } from '../audit/views/report';
import { groupBy } from '../text/collections';
import { formatNumber, listOf, plural } from '../text/words';
import { changeHeadline, comparisonVerdict } from './comparison/wording';
import { agentLabel } from './figures';
import { countFindings } from './findings';

// The sentences here hold none of the users' text, so that any format can print them as they are.

export function countedIn({ tokenizer }: Measurement): string {
  return `${tokenizer.label} tokens, ${tokenizer.accuracy}`;
}

export function agentWithId({ agents }: Audit, id: string): Measurement {
  return agents.find(({ harness }) => harness.id === id) ?? agents[0];
}

function about({ tokenizer }: Measurement): string {
  return tokenizer.exact ? '' : 'about ';
}

/** The one thing to know about a run. */
export function headlineOf({ audit, comparison, files, library, folders }: Outcome): string {
  if (comparison) return changeHeadline(comparison);
  if (files) return `${plural(files.length, 'file')} checked`;
  if (library?.plugins.length)
    return `${plural(library.plugins.length, 'plugin')} and ${plural(library.skills, 'skill')}`;
  if (library) return library.skills > 0 ? `A library of ${plural(library.skills, 'skill')}` : 'No skills found';
  const [agent] = audit.agents;
  const totals = folders?.map(({ resident }) => resident) ?? [agent.total('resident')];
  const [most = 0, least = 0] = [totals[0], totals.at(-1)];
  const range = `${least < most ? `${formatNumber(least)} to ` : ''}${plural(most, 'token')}`;
  return `${agentLabel(agent.harness)} loads ${most > 0 ? about(agent) : ''}${range} before you type`;
}

/** All findings or, after a comparison, the new ones and an exceeded budget, which fails a run however old it is. */
export function findingsThatCount({ audit, comparison }: Outcome): Finding[] {
  if (!comparison) return audit.findings;
  const added = new Set(newFindings(audit, comparison));
  return audit.findings.filter((finding) => added.has(finding) || finding.rule === 'budget/exceeded');
}

export function isWhole({ workspace }: Audit): boolean {
  return !workspace.gaps.some(({ failed }) => failed);
}

export function verdictOf({ audit, comparison }: Outcome): string {
  const where = isWhole(audit) ? '' : ' in what could be read';
  if (comparison) return comparisonVerdict(audit, comparison, where);
  return audit.findings.length > 0 ? `Found ${countFindings(audit.findings)}${where}.` : `No findings${where}.`;
}

/** What is in no figure, by reason. Names and reasons hold users' text. */
export function unmeasuredGroups({ agents }: Audit): { names: string[]; reason: string }[] {
  return [...groupBy(agents.flatMap(unmeasuredOf), ({ reason }) => reason)].map(([reason, items]) => ({
    names: [...new Set(items.map(({ name }) => name))],
    reason,
  }));
}

/** A finding's help, with the folders from which alone it arises. It holds users' text. */
export function adviceOf({ help, onlyFrom }: Finding): string {
  return onlyFrom ? `Only when the agent starts in ${listOf(onlyFrom, 3)}. ${help}` : help;
}

/** How much a finding concerns, and what it rests on. */
export function basisOf(audit: Audit, { tokens, evidence, harnesses }: Finding): string {
  const agents = harnesses.map((id) => agentWithId(audit, id));
  const isExact = agents.every(({ tokenizer }) => tokenizer.exact);
  const isDocumented = harnesses.every((id) => harnessNamed(id).evidence === 'documented');
  return [
    `${isExact || tokens === 0 ? '' : 'about '}${plural(tokens, 'token')}`,
    ...(evidence === 'heuristic' ? ['heuristic'] : []),
    ...(isDocumented ? ['documented, not recorded'] : []),
  ].join(', ');
}
