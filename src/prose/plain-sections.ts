import type { Block, Section } from '../markdown/document';
import { cached, sum } from '../text/collections';
import { mergeRanges, type Range } from '../text/ranges';
import { isLatin } from '../text/words';
import type { SourceFile } from '../workspace/source-file';
import type { FileTree } from '../workspace/tree';
import { sectionsUp, titleOf } from './passage';
import { isFileTitle } from './section-ids';
import {
  EVERY_TASK,
  EVERYDAY_COMMAND,
  IMPERATIVE,
  inAnyScript,
  OBLIGATION,
  PLACEMENT_RULE,
  PROHIBITION,
} from './wording';

/** Of a tour's rows, the share that names something real. The rest may be remarks, or name what git ignores. */
const REAL_SHARE = 0.85;
/** Of a tour, the share that may be prose around its lists. */
const PROSE_SHARE = 0.15;
/** About 200 tokens, in bytes, which are the same for every agent. Less is not worth a file and a tool call. */
const LEAST_BYTES = 500;
const FEWEST_ROWS = 3;
const NAME = /(?:[\w@.[\]()-]+\/)+[\w@.[\]()-]*|[\w-]*(?:\.[A-Za-z][\w-]*)+|(?<=[`─] ?)[\w-]+/g;
/** "Seconds instead of minutes" or "plain text, never colour" only sets one thing against another. */
const CONTRAST =
  /\binstead of\b|, never (?!edit|modif|chang|touch|import|call|use|commit|delet|remov|writ|run|push|skip|renam)\w+(?= *(?:\||$))/gim;
/** A remark that tells the reader how to treat a file. */
const CAUTION =
  /\b(?:generated|auto-?gen\w*|deprecated|legacy|read-?only|unused|obsolete|go(?:es)? here|start here)\b/i;
/** A row that sends the agent on to a folder's own guide is a pointer. */
const LEADS_TO_GUIDE = /\/(?:AGENTS|CLAUDE|GEMINI)\.md\b/;
/** "Phase 2 (done)", "Sprint 4 ✅" or "Completed work", but not "Definition of done" or "✅ Do". */
const DONE_TITLE = inAnyScript(
  /(?:[([–—:✅-]|\d) ?\W{0,4}(?:completed?|done|finished|shipped|merged)\b(?! (?:example|list|guide|ref))|^\W*(?:recently )?(?:completed|finished|shipped)\b|\b(?:phase|sprint|milestone|stage|week) ?\d.*✅|✅.*\b(?:phase|sprint|milestone|stage|week) ?\d/,
  /已完成|[(（]完[了成]|完了(?:した|済み)|완료|выполнено|завершено/,
);
const LOG_TITLE = inAnyScript(
  /^(?:(?:version|change|update|revision|development|session|work|progress|project) (?:history|log)|(?:recent|latest) (?:\w+ )?(?:changes|updates|fixes|work|improvements))\b/,
  /更新(?:日志|记录|历史|履歴)|变更(?:记录|日志)|変更履歴|변경 이력|история изменений/,
);
const DATED_TITLE =
  /\b20\d\d[-/.年]\d\d?|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* (?:\d\d?,? )?20\d\d\b|(?:\bPR |\()#\d+/;
const DATED_ENTRY = /^\W*(?:x\]|20\d\d[-/.年]\d|v?\d+\.\d+\.\d+\W{0,3}[-–—:(])/i;
/** What stands under such a heading still holds, whatever its date. */
const LASTING_TITLE = /decision|lesson|learn|gotcha|pitfall|rule|convention|known|checklist|compatib|supported/i;
const STILL_OPEN = inAnyScript(
  /\[ \]|\b(?:to-?do|in progress|wip|pending|planned|not (?:yet|started)|remaining|blocked|next steps?|current(?:ly)?|known (?:issues?|bugs?)|decisions?|lessons?|from now on)\b/,
  /🚧|⏳|🔄|❌|⬜|未完|待办|进行中|進行中/,
);

function blocksIn(section: Section): Block[] {
  return [...section.blocks.filter(({ type }) => type !== 'rule'), ...section.children.flatMap(blocksIn)];
}

/** A paragraph that leads in to no listing says something of its own. */
function hasRemark({ blocks, children }: Section): boolean {
  const last = blocks.findLast(({ type }) => type !== 'rule');
  const leadsToChildren = children.length > 0 && blocks.every(({ type }) => type === 'paragraph');
  return (last?.type === 'paragraph' && !leadsToChildren) || children.some(hasRemark);
}

function binds(text: string): boolean {
  const stated = text.replace(CONTRAST, '');
  return [PROHIBITION, OBLIGATION, EVERY_TASK].some((pattern) => pattern.test(stated));
}

/** The entries of a list at every depth, the rows of a table, or the lines of a drawing. */
function rowsOf(block: Block): string[] {
  const { type, content, children } = block;
  if (type === 'code') return content.split('\n').filter((line) => /[\p{L}\p{N}]/u.test(line));
  if (type === 'table') return children.slice(1).map((row) => row.content);
  return type === 'paragraph' ? [content] : children.flatMap(rowsOf);
}

function namesSomethingReal(row: string, tree: FileTree): boolean {
  return (row.match(NAME) ?? []).slice(0, 2).some((path) => {
    const name = path.replace(/\/$/, '').split('/').at(-1) ?? '';
    return tree.named(name).length > 0 || tree.foldersNamed(name).length > 0;
  });
}

/** Whether a section does nothing but name and describe files that are there. */
function isTour(file: SourceFile, section: Section, tree: FileTree): boolean {
  const text = file.slice(section);
  // In another script, neither can its orders be told from its facts nor can a pointer give an occasion.
  if (!isLatin(text) || LEADS_TO_GUIDE.test(text) || hasRemark(section)) return false;
  const blocks = blocksIn(section);
  const prose = blocks.filter(({ type }) => type !== 'list' && type !== 'table' && type !== 'code');
  if (sum(prose.map(({ start, end }) => end - start)) > text.length * PROSE_SHARE) return false;
  const listings = blocks.filter((block) => !prose.includes(block)).map(rowsOf);
  const rows = listings.flat();
  const realIn = (own: readonly string[]) => own.filter((row) => namesSomethingReal(row, tree)).length;
  if (rows.length < FEWEST_ROWS || realIn(rows) < rows.length * REAL_SHARE) return false;
  const remarks = [...prose.flatMap(rowsOf), ...rows.flatMap((row) => row.split(/\s(?:[|#–—←-]|\/\/)\s+/))];
  return (
    listings.every((own) => realIn(own) * 2 >= own.length) &&
    !binds(text) &&
    ![PLACEMENT_RULE, EVERYDAY_COMMAND, CAUTION].some((pattern) => pattern.test(text)) &&
    !remarks.some((remark) => IMPERATIVE.test(remark))
  );
}

const datedChapters = () => new Map<Section | undefined, boolean>();

/** A date may say when a section was written. It is a log when its chapter is mostly dated sections, and none still binds. */
function isDatedLog(file: SourceFile, chapter: Section | undefined): boolean {
  const siblings = chapter?.children ?? file.markdown.sections.filter((own) => !own.parent);
  const dated = siblings.filter((own) => DATED_TITLE.test(own.heading.content));
  const isMostlyDated =
    dated.length > 1 && (dated.length * 2 > siblings.length || !chapter || isFileTitle(file, chapter));
  return isMostlyDated && !dated.some((own) => binds(file.slice(own)));
}

function isMarkedPast(file: SourceFile, section: Section): boolean {
  const { heading, parent, children } = section;
  if (DONE_TITLE.test(heading.content) || LOG_TITLE.test(titleOf(section))) return true;
  if (DATED_TITLE.test(heading.content) && cached(file.memo(datedChapters), parent, () => isDatedLog(file, parent)))
    return true;
  const entries = section.blocks
    .filter(({ type }) => type !== 'rule')
    .flatMap((block) => (block.type === 'list' ? block.children : block));
  const isLog = entries.every((entry) => DATED_ENTRY.test(file.slice(entry)));
  return entries.length + children.length > 0 && isLog && children.every((own) => isMarkedPast(file, own));
}

/** Whether a section tells only of finished work: its heading says so, or each entry and subsection does. */
function isHistory(file: SourceFile, section: Section): boolean {
  if (!isMarkedPast(file, section)) return false;
  const text = file.slice(section);
  const paragraphs = blocksIn(section).filter(({ type }) => type === 'paragraph');
  const givesOrders = binds(text) || paragraphs.some(({ content }) => IMPERATIVE.test(content));
  const isLasting = sectionsUp(section).some((own) => !isFileTitle(file, own) && LASTING_TITLE.test(titleOf(own)));
  return !givesOrders && !isLasting && !STILL_OPEN.test(text);
}

/** The outermost sections that pass a test. */
function outermost(file: SourceFile, passes: (section: Section) => boolean): Section[] {
  const visit = (section: Section): Section[] =>
    !isFileTitle(file, section) && passes(section) ? [section] : section.children.flatMap(visit);
  return file.markdown.sections.filter(({ parent }) => !parent).flatMap(visit);
}

/** Those of some ranges that are worth a file, each without a thematic break at its end. */
function sizeable(file: SourceFile, ranges: readonly Range[]): Range[] {
  return ranges
    .filter((range) => Buffer.byteLength(file.slice(range)) >= LEAST_BYTES)
    .map(({ start, end }) => ({
      start,
      end: file.markdown.blocks.findLast((block) => block.end <= end && block.type !== 'rule')?.end ?? end,
    }));
}

const toursByFile = () => new WeakMap<SourceFile, Range[]>();

/** The whole sections that are tours of real files, and give no order. */
export function plainTours(file: SourceFile, tree: FileTree): Range[] {
  return cached(tree.memo(toursByFile), file, () =>
    sizeable(
      file,
      outermost(file, (section) => isTour(file, section, tree)),
    ),
  );
}

/** The runs of whole sections that are history, and give no order. */
export function plainHistory(file: SourceFile): Range[] {
  return sizeable(file, mergeRanges(outermost(file, (section) => isHistory(file, section))));
}
