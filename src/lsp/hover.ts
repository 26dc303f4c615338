import type { Hover, Position } from 'vscode-languageserver';
import { allRules } from '../../rules/registry';
import type { Finding } from '../audit/run/findings';
import type { Section } from '../markdown/document';
import { percentOf } from '../reporters/figures';
import { code, prose } from '../reporters/markdown-text';
import type { Range } from '../text/ranges';
import { plural } from '../text/words';
import type { FileView } from './file-view';
import { hasHeadings } from './lenses';
import { describeLoading, verdictsOn } from './load-status';
import { type Reference, referencesIn } from './references';
import type { RulePages } from './rule-pages';
import { SectionCosts } from './section-costs';

interface Note {
  range: Range;
  text: string;
}

/** The editor shows the message itself, with the diagnostic. */
function describeFinding({ rule, help, tokens, evidence, source }: Finding, pages: RulePages): string {
  const page = pages.linkTo(rule);
  const facts = [
    page ? `[${rule}](${page})` : code(rule),
    ...(tokens > 0 ? [plural(tokens, 'token')] : []),
    ...(evidence === 'heuristic' ? ['a suggestion'] : []),
    `source: [${source.title}](${source.url})`,
  ];
  const why = allRules().find(({ name }) => name === rule)?.why ?? [];
  return [`**Help:** ${prose(help)}`, why, facts.join(' · ')].flat().join('\n\n');
}

function describeReference(view: FileView, { kind, target }: Reference): string {
  const { workspace } = view.audit;
  const shown = workspace.display(target);
  if (workspace.isFolder(target))
    return `${code(`${shown}/`)}: a folder with ${plural(workspace.list(target, false).length, 'entry', 'entries')}`;
  const verdicts = verdictsOn(view, target).filter(({ inUse }) => inUse);
  if (kind === 'import' || verdicts.some(({ parts }) => parts.length > 0))
    return describeLoading(view, target, verdicts);
  const file = workspace.read(target);
  const [agent] = view.agents;
  if (!file?.isLegible || !agent) return code(shown);
  const cost = plural(agent.tokenizer.count(file.text), 'token');
  return `${code(shown)}: not loaded with this file. If ${agent.harness.label} opens it, that takes ${cost}.`;
}

function describeSection({ agents, file }: FileView, section: Section): string {
  const lines = agents.map((agent) => {
    const costs = new SectionCosts(agent, file);
    const [always, onDemand] = [costs.tokensOf(section, 'resident'), costs.tokensOf(section, 'onDemand')];
    const share = percentOf(always, agent.total('resident'));
    const facts = [
      always > 0 ? `${plural(always, 'token')}, ${share} of all that it loads before you type` : [],
      always === 0 && onDemand > 0 ? `${plural(onDemand, 'token')} on demand` : [],
      costs.isRead && costs.has('dropped', section)
        ? `${plural(costs.tokensOf(section, 'dropped'), 'token')} never read`
        : [],
    ].flat();
    return `- **${agent.harness.label}**: ${facts.join('; ') || 'not loaded'}`;
  });
  return ['This section, with its subsections:', '', ...lines].join('\n');
}

/** What the lenses say, in full. Some editors have no lenses. */
function costNotes(view: FileView, offset: number): Note[] {
  const { file, open, isText } = view;
  const range = file.lineAround(offset);
  const sections = hasHeadings(view) ? file.markdown.sections.filter(({ start }) => start === range.start) : [];
  const loading = isText && range.start === 0 ? [describeLoading(view, open.path, verdictsOn(view, open.path))] : [];
  return [...loading, ...sections.map((section) => describeSection(view, section))].map((text) => ({ range, text }));
}

export function hoverAt(view: FileView, position: Position, pages: RulePages): Hover | undefined {
  const offset = view.positions.offsetAt(position);
  const holds = ({ start, end }: Range) => start <= offset && offset <= end;
  const references = referencesIn(view).filter(holds);
  const notes: Note[] = [
    ...view.findings
      .filter(({ range }) => holds(range))
      .map(({ range, finding }) => ({ range, text: describeFinding(finding, pages) })),
    ...references.map((reference) => ({ range: reference, text: describeReference(view, reference) })),
    ...(references.length === 0 ? costNotes(view, offset) : []),
  ];
  if (notes.length === 0) return undefined;
  const start = Math.max(...notes.map(({ range }) => range.start));
  const end = Math.min(...notes.map(({ range }) => range.end));
  return {
    contents: { kind: 'markdown', value: notes.map(({ text }) => text).join('\n\n---\n\n') },
    range: view.positions.rangeOf({ start, end }),
  };
}
