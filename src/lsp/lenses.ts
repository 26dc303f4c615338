import type { CodeLens, Range } from 'vscode-languageserver';
import { measureAgents } from '../audit/run/measure-agents';
import { tokensIn } from '../audit/views/why';
import { percentOf } from '../reporters/figures';
import { groupBy } from '../text/collections';
import { listOf, plural } from '../text/words';
import type { FileView } from './file-view';
import { agentNameOf, loadStatus, startNote, verdictsOn } from './load-status';
import { FILE_START } from './positions';
import { deeperStart } from './projects';
import { SectionCosts } from './section-costs';

/** A lens without a command to run is shown as plain text. */
export function textLens(title: string, range: Range = FILE_START): CodeLens {
  return { range, command: { title, command: '' } };
}

/** The agents that lose a part of the file when they start in its folder, which the audit from above cannot see. */
function deeperLosses(view: FileView): string[] {
  const cwd = deeperStart(view.audit, view.open.path);
  if (cwd === undefined) return [];
  return verdictsOn({ ...view, cwd }, view.open.path)
    .filter((verdict) => verdict.inUse && verdict.loaded && tokensIn(verdict, 'dropped') > 0)
    .map((own) => `${agentNameOf(own)}, started in ${view.audit.workspace.display(cwd)}/: ${loadStatus(own)}`);
}

function fileLenses(view: FileView): CodeLens[] {
  const inUse = verdictsOn(view, view.open.path).filter((verdict) => verdict.inUse || verdict.plugin);
  const titles = [...groupBy(inUse, loadStatus)].map(
    ([status, alike]) => `${listOf(alike.map(agentNameOf))}: ${status}`,
  );
  return [startNote(view) ?? [], titles, deeperLosses(view)].flat().map((title) => textLens(title));
}

/** Whether a file's headings are Markdown's; in an imported script, `#` starts a comment. */
export function hasHeadings({ file, isText }: FileView): boolean {
  return isText && file.isLegible && /\.(?:md[cx]?|markdown|txt)$|rules$/i.test(file.path);
}

function headingLenses(view: FileView): CodeLens[] {
  const { file, agents, positions, audit, open } = view;
  const costs = agents.map((agent) => new SectionCosts(agent, file));
  const first = costs.find(({ isRead }) => isRead) ?? costs[0];
  if (!first || !hasHeadings(view)) return [];
  const cwd = deeperStart(audit, open.path);
  const deeper = cwd === undefined ? [] : measureAgents(audit.workspace, cwd, audit.settings).inUse;
  costs.push(...deeper.map((agent) => new SectionCosts(agent, file)));
  const whole = first.tokensOf(file.whole);
  return file.markdown.sections.map((section) => {
    const tokens = first.tokensOf(section);
    const losses = new Set(costs.flatMap((own) => own.lossOf(section) ?? []));
    const title = [`${plural(tokens, 'token')}, ${percentOf(tokens, whole)} of the file`, ...losses].join('; ');
    return textLens(title, positions.rangeOf(file.lineAround(section.start)));
  });
}

export function lensesOf(view: FileView): CodeLens[] {
  return view.isText ? [...fileLenses(view), ...headingLenses(view)] : [];
}
