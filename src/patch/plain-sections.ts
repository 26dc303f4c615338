import type { Block, Section } from '../markdown/document';
import { titleOf } from '../prose/passage';
import {
  EVERY_TASK,
  EVERYDAY_COMMAND,
  IMPERATIVE,
  inAnyScript,
  OBLIGATION,
  PLACEMENT_RULE,
  PROHIBITION,
} from '../prose/wording';
import { sum } from '../text/collections';
import { contains } from '../text/ranges';
import type { SourceFile } from '../workspace/source-file';
import type { FileTree } from '../workspace/tree';

/** Of a tour's rows, the share that names something real. The rest may be remarks, or name what git ignores. */
const REAL_SHARE = 0.85;
/** Of a tour, the share that may be prose around its lists. */
const PROSE_SHARE = 0.15;
const FEWEST_ROWS = 3;
const NAME = /(?:[\w@.[\]()-]+\/)+[\w@.[\]()-]*|[\w-]*(?:\.[A-Za-z][\w-]*)+|(?<=[`─] ?)[\w-]+/g;
/** In "plain text, never colour" the word only sets one thing against another. */
const CONTRAST =
  /, never (?!edit|modif|chang|touch|import|call|use|commit|delet|remov|writ|run|push|skip|renam)\w+(?= *(?:\||$))/gim;
/** A remark that tells the reader how to treat a file. */
const CAUTION =
  /\b(?:generated|auto-?gen\w*|deprecated|legacy|read-?only|unused|obsolete|go(?:es)? here|start here)\b/i;
const FINISHED = inAnyScript(
  /\b(?:completed?|done|finished|shipped|released|merged|history|change ?log|(?:recent|latest) (?:\w+ )?(?:changes|updates|fixes|work))\b|\b20\d\d[-/.]\d\d?\b|#\d{2,}/,
  /✅|✔|已完成|更新(?:日志|记录|历史|履歴)|变更(?:记录|日志)|変更履歴|完了|완료|이력|история изменений|выполнено/,
);
const DATED_ENTRY = /^\W*(?:x\]|20\d\d[-/.年]\d|v?\d+\.\d+\.\d+)|✅|✔/i;
const STILL_OPEN = inAnyScript(
  /\[ \]|\b(?:to-?do|in progress|wip|pending|planned|not (?:yet|started)|remaining|blocked|next steps?|current(?:ly)?|known (?:issues?|bugs?)|decisions?|lessons?|from now on)\b/,
  /🚧|⏳|🔄|❌|⬜|未完|待办|进行中|進行中/,
);

function blocksIn(file: SourceFile, section: Section): Block[] {
  return file.markdown.blocks.filter(
    (block) => contains(section, block) && block.type !== 'heading' && block.type !== 'rule',
  );
}

function binds(text: string): boolean {
  return [PROHIBITION, OBLIGATION, EVERY_TASK].some((pattern) => pattern.test(text));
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
export function isTour(file: SourceFile, section: Section, tree: FileTree): boolean {
  const text = file.slice(section).replace(CONTRAST, '');
  if (binds(text) || [PLACEMENT_RULE, EVERYDAY_COMMAND, CAUTION].some((pattern) => pattern.test(text))) return false;
  const blocks = blocksIn(file, section);
  const prose = blocks.filter(({ type }) => type !== 'list' && type !== 'table' && type !== 'code');
  if (sum(prose.map(({ start, end }) => end - start)) > text.length * PROSE_SHARE) return false;
  const listings = blocks.filter((block) => !prose.includes(block)).map(rowsOf);
  const rows = listings.flat();
  const remarks = [...prose.flatMap(rowsOf), ...rows.flatMap((row) => row.split(/\s(?:[|#–—←-]|\/\/)\s+/))];
  if (remarks.some((remark) => IMPERATIVE.test(remark))) return false;
  const realIn = (own: readonly string[]) => own.filter((row) => namesSomethingReal(row, tree)).length;
  return (
    rows.length >= FEWEST_ROWS &&
    realIn(rows) >= rows.length * REAL_SHARE &&
    listings.every((own) => realIn(own) * 2 >= own.length)
  );
}

function isMarkedPast(file: SourceFile, section: Section): boolean {
  if (FINISHED.test(section.heading.content)) return true;
  const entries = section.blocks
    .filter(({ type }) => type !== 'rule')
    .flatMap((block) => (block.type === 'list' ? block.children : block));
  const isLog = entries.every((entry) => DATED_ENTRY.test(file.slice(entry)));
  return (
    entries.length + section.children.length > 0 && isLog && section.children.every((own) => isMarkedPast(file, own))
  );
}

/** Whether a section tells only of finished work: its heading says so, or each entry and subsection does. */
export function isHistory(file: SourceFile, section: Section): boolean {
  const text = file.slice(section);
  const paragraphs = blocksIn(file, section).filter(({ type }) => type === 'paragraph');
  const givesOrders = binds(text) || paragraphs.some(({ content }) => IMPERATIVE.test(content));
  return titleOf(section) !== '' && !givesOrders && !STILL_OPEN.test(text) && isMarkedPast(file, section);
}
