import type { Range } from '../text/ranges';
import type { Block } from './document';

export interface TreeNode {
  /** As drawn, without a trailing slash. It may hold slashes, wildcards or placeholders. */
  name: string;
  /** The names from the top of the drawing, which may be the project's own name. A top drawn as `.` or `/` adds nothing. */
  path: string;
  /** Of the name, with any trailing slash. */
  range: Range;
  /** The whole line with its line break, and any further lines that continue its comment. */
  line: Range;
  /** What follows the name, without a marker such as `#`; empty when there is nothing. */
  comment: string;
  /** True for a name with a trailing slash or with children. */
  isFolder: boolean;
  parent?: TreeNode;
}

export interface DrawingOptions {
  /** Also reads a column of file names with a comment each, which has no folder to say where they lie. */
  flat?: boolean;
}

const FEWEST_IN_A_COLUMN = 5;
const LANGUAGES =
  /^(?:|te?xt|plain(?:text)?|tree(?:view)?|ascii|none|console|(?:ba|z)?sh|shell|md|markdown|files?|dirs?)$/i;
const LONGEST_LINE = 1000;
const DEEPEST = 40;
const LEAD = /^(?:[\s>│┃║├└┣┗╰╠╚─━═┬┳]|\|-*|[+`\\'](?:-+|─)|[-*] )*/;
const CONNECTOR = /[├└┣┗╰╠╚]|[|+`\\']-/;
const BOX = /[┌┐┘┏┓┛╭╮╯╔╗╝▼▲↓↑]|-\+|\+-+>|─[►▶>]/;
const ICON = /^(?:[\ud83c-\ud83e][\udc00-\udfff]|[\u2600-\u27bf])\ufe0f? */;
const NAME_END = /\s\s|\t|\s(?:#|\/\/|--?\s|[–—←→(:]|<-|->)|[（：#]|:(?:\s|$)/;
const MARKER = /^(?:\s|#|\/\/|<?-+>?(?=\s)|[–—←→:：])+/;
const ELLIPSIS = /^[([]?(?:\.{3}|…|⋮)/;
const FILE_NAME = /\.[a-z][a-z\d]{0,9}$|\.\{[\w,]{1,40}\}$|(?:^|\/)(?:\.[a-zA-Z][\w.-]*|[A-Z][a-z]+file|LICENSE)$/;
const NOT_A_NAME = /[="';`]|\w\(|:\/\/|^[#$(]\s|^\/\//;

/** Splits what follows the branches into a name and the rest. */
function nameIn(text: string): string {
  const head = text.slice(0, NAME_END.exec(text)?.index).trimEnd();
  const [first = '', ...others] = head.split(' ');
  const isPath = (name: string) => name.endsWith('/') || FILE_NAME.test(name);
  return isPath(first.replace(/,$/, '')) || others.length > 3 ? first.replace(/,$/, '') : head;
}

function pathBelow(parent: TreeNode | undefined, name: string): string {
  const own = name === '.' ? '' : name.replace(/^\.?\//, '');
  return parent?.path ? `${parent.path}/${own}` : own;
}

/**
 * The nodes of a directory tree that a code block draws, with box-drawing characters, ASCII or plain indentation, each before
 * its children. Undefined for any other code or diagram. Lines that only say `...` have no node.
 */
export function drawnTree(text: string, block: Block, { flat }: DrawingOptions = {}): TreeNode[] | undefined {
  if (block.type !== 'code') return undefined;
  const hasBranches = CONNECTOR.test(block.content);
  const mayBeColumn = !!flat && /^(?:te?xt)?$/.test(block.info ?? '-');
  if (!hasBranches && !mayBeColumn && !(block.content.includes('/') && LANGUAGES.test(block.info ?? '')))
    return undefined;

  const nodes: TreeNode[] = [];
  const open: { node: TreeNode; column: number }[] = [];
  let strays = 0;
  let end = block.start;
  for (const source of text.slice(block.start, block.end).split(/(?<=\n)/)) {
    const line = { start: end, end: end + source.length };
    end = line.end;
    if (source.length > LONGEST_LINE) return undefined;
    if (block.info !== undefined && (line.start === block.start || /^[\s>]*(?:```|~~~)/.test(source))) continue;
    const lead = LEAD.exec(source)?.[0] ?? '';
    const from = lead.length + (ICON.exec(source.slice(lead.length))?.[0].length ?? 0);
    const rest = source.slice(from).trimEnd();
    const isStrayMark = /^\p{P}+$/u.test(rest) && /\S/.test(lead) && !CONNECTOR.test(lead);
    if (rest === '' || ELLIPSIS.test(rest) || isStrayMark) continue;
    const name = nameIn(rest);
    if (BOX.test(lead + name)) return undefined;

    const column = lead.replaceAll('\t', '    ').length;
    const last = open.at(-1);
    const isBranch = CONNECTOR.test(lead);
    const isFarRight = last !== undefined && column > last.column + 8;
    if (!isBranch && (isFarRight || /^(?:#|\/\/)/.test(rest))) {
      if (last && isFarRight && last.node.line.end === line.start) {
        last.node.comment = `${last.node.comment} ${rest.replace(MARKER, '')}`.trim();
        last.node.line.end = line.end;
      }
      continue;
    }
    if (name === '' || NOT_A_NAME.test(name)) {
      strays++;
      continue;
    }
    while ((open.at(-1)?.column ?? -1) >= column) open.pop();
    if (open.length > DEEPEST) return undefined;
    const parent = open.at(-1)?.node;
    const bare = name === '/' ? '.' : name.replace(/\/$/, '');
    const node: TreeNode = {
      name: bare,
      path: pathBelow(parent, bare),
      range: { start: line.start + from, end: line.start + from + name.length },
      line,
      comment: rest.slice(name.length).replace(MARKER, ''),
      isFolder: name.endsWith('/') || bare === '.',
      parent,
    };
    nodes.push(node);
    open.push({ node, column });
  }

  const parents = new Set(nodes.map(({ parent }) => parent));
  const isMarked = (node: TreeNode) => node.isFolder || FILE_NAME.test(node.name);
  const marked = nodes.filter(isMarked).length;
  // The `tree` program draws folders without a slash.
  const plausible = nodes.filter((node) => isMarked(node) || (parents.has(node) && !node.name.includes(' '))).length;
  const glossed = nodes.filter(({ name, comment }) => comment !== '' && !/^\.\/|\.(?:sh|ps1|bat)$/.test(name));
  const isColumn = mayBeColumn && glossed.length >= Math.max(FEWEST_IN_A_COLUMN, 0.8 * nodes.length);
  const isTree = hasBranches
    ? marked >= 2 && plausible >= 0.6 * (nodes.length + strays)
    : strays === 0 &&
      plausible >= 0.85 * nodes.length &&
      (isColumn || nodes.some(({ isFolder }) => isFolder)) &&
      // Bare names in a flat list are more often the lines of an ignore file.
      nodes.some(({ parent, comment }) => parent || comment !== '');
  if (!isTree || nodes.length < 3) return undefined;
  for (const node of nodes) node.isFolder ||= parents.has(node);
  return nodes;
}
