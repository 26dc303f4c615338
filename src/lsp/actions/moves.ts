import { CodeActionKind } from 'vscode-languageserver';
import { idOfSection } from '../../prose/section-ids';
import { planChoices } from '../../shrink';
import type { Choice } from '../../shrink/choices';
import { maskSecrets } from '../../text/secrets';
import { shorten } from '../../text/words';
import type { FileView } from '../file-view';
import { hasHeadings } from '../lenses';
import { SectionCosts } from '../section-costs';
import type { Offer } from './offer';

const LONGEST_HEADING = 40;

const MOVES: [where: string, choice: Omit<Choice, 'section'>][] = [
  ['a document, with a pointer', { action: 'move', to: 'document' }],
  ['a skill', { action: 'move', to: 'skill' }],
  ['the archive', { action: 'archive' }],
];

/** The moves of `ctxtare shrink`, for the resident section whose heading is on the line of an offset. */
export function movesAt(view: FileView, offset: number): Offer[] {
  const { file, agents, audit } = view;
  const { start } = file.lineAround(offset);
  const section = hasHeadings(view) ? file.markdown.sections.find((own) => own.start === start) : undefined;
  if (!section || !agents.some((agent) => new SectionCosts(agent, file).has('resident', section))) return [];
  const heading = shorten(maskSecrets(section.heading.content), LONGEST_HEADING);
  return MOVES.map(([where, choice]) => ({
    title: `Move "${heading}" to ${where}`,
    kind: CodeActionKind.RefactorExtract,
    isCostly: true,
    plan: () => planChoices(audit, [{ section: idOfSection(file, section), ...choice }]).differences,
  }));
}
