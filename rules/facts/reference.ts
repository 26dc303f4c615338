import type { Block } from '../../src/markdown/document';
import { codeSpans, links } from '../../src/markdown/inline';
import { contains, firstEndingAfter } from '../../src/text/ranges';
import { type Edit, replaceText } from '../../src/workspace/edits';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Workspace } from '../../src/workspace/workspace';
import type { Fact } from '../rule';
import { copiesIn, sourcePath } from './declared';
import type { FactCopy } from './occurrences';
import { type Phrases, reword } from './sentence';
import { isShellCommand, substitution } from './shell';

/** Each copy reads its block again, so a longer one, which is data rather than prose, gets no edit. */
const LONGEST_BLOCK = 4000;

function leafBlocks(file: SourceFile): Block[] {
  return file.markdown.allBlocks.filter(({ children }) => children.length === 0);
}

function blockAround(file: SourceFile, copy: FactCopy): Block | undefined {
  const blocks = file.memo(leafBlocks);
  const block = blocks[firstEndingAfter(blocks, copy.start)];
  return block && contains(block, copy) && block.end - block.start <= LONGEST_BLOCK ? block : undefined;
}

function phrasesOf(workspace: Workspace, fact: Fact): Phrases | undefined {
  // A name that holds the value would put it back.
  const isUsable = /^[\p{L}\d][\p{L}\d ._-]*$/u.test(fact.name) && copiesIn(fact.name, fact, 'its name').length === 0;
  const name = isUsable ? fact.name.replace(/^the /i, '') : 'value';
  const { file, command } = fact;
  if (sourcePath(workspace, fact)) return { name, where: `in \`${file}\``, pointer: `see \`${file}\`` };
  return command ? { name, where: `that \`${command}\` prints`, pointer: `run \`${command}\`` } : undefined;
}

/** A command that prints the value: the declared one, or `cat` of a file that holds nothing else. */
function printerOf(workspace: Workspace, fact: Fact, value: string): string | undefined {
  if (fact.command) return fact.command.includes('#') ? undefined : fact.command;
  const path = sourcePath(workspace, fact);
  const isPlain = path !== undefined && /^[\w.][\w./-]*$/.test(fact.file ?? '');
  return isPlain && workspace.on(workspace.fileSystem).read(path)?.text.trim() === value
    ? `cat ${fact.file}`
    : undefined;
}

function inCommand(workspace: Workspace, file: SourceFile, copy: FactCopy, from: number): Edit | undefined {
  const value = file.slice(copy);
  // A value with spaces or quotes may be several words of the command.
  const command = /[\s'"]/.test(value) ? undefined : printerOf(workspace, copy.fact, value);
  const text = command && substitution(file.text.slice(from, copy.start), command);
  return text ? replaceText(file, copy, text) : undefined;
}

function editFor(workspace: Workspace, file: SourceFile, copy: FactCopy, block: Block): Edit | undefined {
  if (block.type === 'code') {
    const isCommand = isShellCommand(file.slice(file.lineAround(copy.start)), block.info);
    const from = block.info === undefined ? block.start : file.lines.startOf(block.line + 1);
    return isCommand && from <= copy.start ? inCommand(workspace, file, copy, from) : undefined;
  }
  // A heading is the target of links.
  if (block.type !== 'paragraph' && block.type !== 'row') return undefined;
  if (links(file.text, block).some((link) => contains(link, copy))) return undefined;
  const code = codeSpans(file.text, block).find((span) => contains(span, copy))?.inner;
  if (code && file.slice(code) !== file.slice(copy)) {
    return isShellCommand(file.slice(code)) ? inCommand(workspace, file, copy, code.start) : undefined;
  }
  const phrases = phrasesOf(workspace, copy.fact);
  const [before, after] = [file.text.slice(block.start, copy.start), file.text.slice(copy.end, block.end)];
  // A wrapped sentence reads on; a line that ends with a label's value does not.
  const rest = /:[*_ `"]{1,6}$/.test(before) ? (after.split('\n')[0] as string) : after.replace(/\s*\n\s*/, ' ');
  const change = phrases && reword(before.replace(/\s/g, ' '), rest.replace(/\s/g, ' '), phrases);
  if (!change) return undefined;
  const range = { start: copy.start - change.before, end: copy.end + change.after };
  return file.slice(range).includes('\n') ? undefined : replaceText(file, range, change.text);
}

/** Replaces a copy of a fact by its reference; undefined where the sentence or command would no longer read right. */
export function referenceEdit(workspace: Workspace, file: SourceFile, copy: FactCopy): Edit | undefined {
  const block = blockAround(file, copy);
  const breaksMarkdown = block?.type === 'row' ? /[`\r\n|]/ : /[`\r\n]/;
  if (!block || breaksMarkdown.test(`${copy.fact.file ?? ''}${copy.fact.command ?? ''}`)) return undefined;
  return editFor(workspace, file, copy, block);
}
