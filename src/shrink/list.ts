import type { Audit } from '../audit/run/audit';
import type { AuditSettings } from '../config/settings';
import type { Section } from '../markdown/document';
import { proposals } from '../patch/select';
import { hasFileEnding } from '../project/cited/paths';
import { pathsCalled } from '../project/tree-paths';
import { idOfLines, idOfSection, isFileTitle, type Span, spanOf } from '../prose/section-ids';
import { addTo } from '../text/collections';
import { contains, overlaps } from '../text/ranges';
import { compareText } from '../text/words';
import type { SourceFile } from '../workspace/source-file';
import { CHOICES_VERSION, type Choice, type ChoicesFile } from './choices';
import { contentsOf } from './contents';
import { DESCRIPTION, describedFiles } from './descriptions';
import { hasProse, importsOf, instructionFiles, isRuleFile } from './sources';
import { descriptionPart, hashOf, type Part, twinsOf, whyFixed, withoutTrailers } from './targets';
import { weightOf } from './weight';

/** A resident section, as a choice to keep it. `schema/choices.schema.json` describes each key. */
export interface ListedSection extends Choice {
  hash: string;
  line: number;
  endLine: number;
  tokens: number;
  within?: string;
  readers: string[];
  copies?: string[];
  citedPaths: string[];
  obligations: string[];
  suggestions?: string[];
  fixed?: string;
}

interface NamedPart extends Part {
  id: string;
  within?: string;
  /** True for the whole of an imported file, which a choice need not edit. */
  isImported?: boolean;
}

/** The whole of a rule or an imported file, the text above the first section, and every section. */
function partsOf(audit: Audit, file: SourceFile): NamedPart[] {
  const body = spanOf(file, file.body);
  if (!body || file.hasBareReturns) return [];
  const isImported = importsOf(audit, file).length > 0;
  const whole =
    isImported || isRuleFile(audit, file)
      ? [{ file, span: withoutTrailers(file, body), id: file.path, isImported }]
      : [];
  if (!hasProse(audit, file)) return whole;
  const sections = file.markdown.sections.filter((section) => !isFileTitle(file, section));
  const idOf = (section: Section | undefined) =>
    section && !isFileTitle(file, section) ? idOfSection(file, section) : whole[0]?.id;
  const named = sections.map((section) => ({
    file,
    span: withoutTrailers(file, spanOf(file, section) as Span),
    id: idOfSection(file, section),
    within: idOf(section.parent),
  }));
  const end = sections[0]?.start ?? body.end;
  const hasOpening = file.markdown.blocks.some((block) => block.end <= end && block.type !== 'heading');
  const above = hasOpening && (sections.length > 0 || whole.length === 0) && spanOf(file, { start: body.start, end });
  const span = above && withoutTrailers(file, above);
  return [...whole, ...(span ? [{ file, span, id: idOfLines(file, span), within: whole[0]?.id }] : []), ...named];
}

/** Each proposal stands with the innermost part that holds it, or else with the first that it meets. One for a small share of it gives its lines. */
function suggestionsFor(audit: Audit, parts: readonly NamedPart[]): Map<NamedPart, string[]> {
  const suggestions = new Map<NamedPart, string[]>();
  for (const { file, range, line, endLine, proposal, rule, message } of proposals(audit.findings)) {
    if (!range || 'edits' in proposal) continue;
    const own = parts.filter((part) => part.file === file);
    const inner = { start: range.start, end: range.start + 1 };
    const part = own.findLast(({ span }) => contains(span, range)) ?? own.findLast(({ span }) => overlaps(span, inner));
    if (!part) continue;
    const isOfAll = (range.end - range.start) * 2 >= part.span.end - part.span.start;
    const place = isOfAll ? '' : `${line === endLine ? `line ${line}` : `lines ${line}-${endLine}`} only: `;
    addTo(suggestions, part, `${place}${proposal.action} (${rule}): ${message}`);
  }
  return suggestions;
}

/** The owner judges each entry of the list, so it also suggests the tours that an audit passes over. */
export function withAllTours(settings: AuditSettings): AuditSettings {
  const level = settings.rules?.['redundant/*'] ?? 'on';
  return { ...settings, rules: { 'redundant/file-tour': level, ...settings.rules } };
}

/** Every resident section and description, heaviest first, as a choices file that changes nothing. Text in copies stands once. */
export function listSections(audit: Audit): ChoicesFile<ListedSection> {
  const descriptions = describedFiles(audit).flatMap((file) => {
    const part = descriptionPart(file);
    return part ? { ...part, id: `${file.path}#${DESCRIPTION}` } : [];
  });
  const parts: NamedPart[] = [...instructionFiles(audit).flatMap((file) => partsOf(audit, file)), ...descriptions];
  const suggestions = suggestionsFor(audit, parts);
  const placeOf = ({ file, span }: Part) => `${file.real}:${span.line}-${span.endLine}`;
  const listedAsCopy = new Set<string>();
  const choices = parts.flatMap((part): ListedSection[] => {
    const { file, span, id, within, description, isImported } = part;
    const { readers, tokens } = weightOf(audit, part);
    if (readers.length === 0 || listedAsCopy.has(placeOf(part))) return [];
    const twins = twinsOf(audit, part);
    for (const twin of twins) listedAsCopy.add(placeOf(twin));
    const agents = [...readers, ...twins.flatMap((twin) => weightOf(audit, twin).readers)];
    const { paths, obligations } = contentsOf(description || !hasProse(audit, file) ? '' : file.slice(span));
    const listed = {
      section: id,
      action: 'keep' as const,
      hash: hashOf(part),
      line: span.line,
      endLine: span.endLine,
      tokens,
      within,
      readers: [...new Set(agents.map(({ harness }) => harness.id))],
      copies: twins.length > 0 ? twins.map((twin) => twin.file.path) : undefined,
      citedPaths: paths.filter(
        (path) => hasFileEnding(path) || path.endsWith('/') || pathsCalled(audit.workspace.tree, path).length > 0,
      ),
      obligations,
      suggestions: suggestions.has(part) ? [...new Set(suggestions.get(part))] : undefined,
      fixed: isImported ? undefined : whyFixed(audit, part),
    };
    return [listed];
  });
  return {
    version: CHOICES_VERSION,
    choices: choices.sort((a, b) => b.tokens - a.tokens || compareText(a.section, b.section)),
  };
}

/** The heaviest section that a rule suggests moving, and that can be taken out whole. */
export function firstToMove(sections: readonly ListedSection[]): string | undefined {
  return sections.find(({ fixed, suggestions }) => !fixed && suggestions?.some((own) => own.startsWith('move')))
    ?.section;
}
