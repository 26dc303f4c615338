import type { Context } from '../harnesses/context';
import { residentDocuments } from '../harnesses/documents';
import type { AgentContext } from '../harnesses/harness';
import { anyCase } from '../text/any-case';
import { cached } from '../text/collections';
import { basename } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import type { Survey } from './claims';
import type { Page } from './page';
import { type Passage, sectionsUp } from './passage';
import { STANDING_TITLE, WARNING_TITLE, wordsBeyond } from './wording';

export interface Copy {
  page: Page;
  passage: Passage;
}

const SHINGLE = 3;
const SELF_CONTAINED = 100;
const FIELD = anyCase(/^\**(?:solution|fix|cause|answer|a|result|returns?|example|usage|why|reason|理由)\**[:：]/);
const GENERAL_WORDS = `rule convention guideline guidance standard style principle practice important critical note reminder instruction
  general project code coding development dev key core other more additional final summary overview misc workflow again shared
  common team personal my local claude agent md about`;

const residentFiles = () => new WeakMap<Context, Set<SourceFile>>();

export function agentsSending(page: Page, { agents }: Survey): AgentContext[] {
  const filesOf = (agent: AgentContext) =>
    cached(
      page.workspace.memo(residentFiles),
      agent.context,
      () => new Set(residentDocuments(agent).map(({ file }) => file)),
    );
  return agents.filter((agent) => filesOf(agent).has(page.file));
}

/** The pages in the order in which their copies are kept: shared before private, then by how many readers they reach. */
export function byReach(survey: Survey): Page[] {
  const rankOf = (page: Page) => [
    Number(!page.isShared) + Number(!page.isInRepository),
    Number(page.isEditable),
    page.folder.length,
    -agentsSending(page, survey).length,
    // Agents that are not audited read this one too.
    Number(basename(page.file.path) !== 'AGENTS.md'),
  ];
  const ranked = survey.pages.map((page) => ({ page, rank: rankOf(page) }));
  const compare = (a: number[], b: number[]) => a.map((value, index) => value - (b[index] ?? 0)).find(Boolean) ?? 0;
  return ranked.sort((a, b) => compare(a.rank, b.rank)).map(({ page }) => page);
}

const NUMBERED = /^\W*(?:\p{L}+ )?\d+[.):]/u;

function contextOf({ page, passage }: Copy): string[] {
  const titles = page.titlesUp(passage.section);
  return [passage.group.setting?.text.slice(0, 400) ?? '', ...titles].map((text) => text.toLowerCase()).filter(Boolean);
}

function isGeneral(title: string): boolean {
  return wordsBeyond(title, GENERAL_WORDS).length === 0 || (title.length <= 6 && STANDING_TITLE.test(title));
}

/** Whether every reader of `repeat` still gets its meaning from `kept`. The same line under "Server" and "Client" says two things. */
export function standsFor(kept: Copy, repeat: Copy, survey: Survey): boolean {
  const keptReaders = agentsSending(kept.page, survey);
  if (!agentsSending(repeat.page, survey).every((reader) => keptReaders.includes(reader))) return false;
  const [wide, narrow] = [contextOf(kept), contextOf(repeat)];
  const warns = (titles: string[]) => titles.some((title) => WARNING_TITLE.test(title));
  if (warns(wide) !== warns(narrow)) return false;
  // The fields of a series of records, such as problems and their solutions, may agree.
  if (kept.page === repeat.page && repeat.passage.block.type === 'paragraph' && repeat.passage.has(FIELD)) return false;
  const isInSameSetting = wide.join('\n') === narrow.join('\n');
  // Two procedures may share a step, and each needs it. An imported file or a rule has a subject of its own.
  const isStep = sectionsUp(repeat.passage.section).some(({ heading }) => NUMBERED.test(heading.content));
  const hasOwnSubject = kept.page !== repeat.page && repeat.page.document.kind !== 'instructions';
  if (isStep && (hasOwnSubject || !isInSameSetting)) return false;
  if (isInSameSetting) return true;
  const { isProse, size, instructs } = repeat.passage;
  if (!isProse && kept.page === repeat.page) return false;
  if (wide.every((title) => narrow.includes(title) || isGeneral(title))) return isProse || narrow.every(isGeneral);
  return isProse && kept.page !== repeat.page && (size >= SELF_CONTAINED || (instructs && narrow.every(isGeneral)));
}

/** Runs of three words, or of three characters in scripts without spaces. */
export function shinglesOf(text: string): string[] {
  const words = text.toLowerCase().match(/[a-z\d\u00c0-\u1fff\uac00-\ud7af]+|[\u3040-\u9fff]/g) ?? [];
  return words.slice(SHINGLE - 1).map((_, index) => words.slice(index, index + SHINGLE).join(' '));
}

export function placeOf(kept: Copy, from: Page): string {
  const { line } = kept.passage.block;
  return kept.page === from ? `line ${line}` : `${kept.page.file.path}:${line}`;
}

const twinsBySurvey = () => new WeakMap<Survey, Set<Page>>();

/** The pages that repeat another page whole, which is load/sent-twice. */
export function wholeCopies(survey: Survey): Set<Page> {
  return cached(survey.workspace.memo(twinsBySurvey), survey, () => {
    const byText = new Map<string, Page[]>();
    for (const page of survey.pages.length > 1 ? byReach(survey) : []) {
      cached(byText, page.document.text.trim().replace(/\s+/g, ' '), () => []).push(page);
    }
    return new Set([...byText.values()].flatMap((pages) => pages.slice(1)));
  });
}
