import type { Block, Section } from '../markdown/document';
import type { Wording } from '../text/any-case';
import { cached } from '../text/collections';
import type { Range } from '../text/ranges';
import { shorten } from '../text/words';
import type { SourceFile } from '../workspace/source-file';
import { EVERY_TASK, EVERYDAY_COMMAND, IMPERATIVE, OBLIGATION, PROHIBITION } from './wording';

const MARKER = /^\s*(?:(?:[-*+]|\d{1,9}[.)])\s+)?/;
const IMPORT_OR_MARKUP = /(?:^|\s)@[\w.~/-]{1,200}\.\w|^@\S+$|<!--|^\s{0,9}<\/?[\w-]{1,40}>\s*$/m;
const DOCUMENT = /\.mdc?\b|\bskill\b/i;
const ROUTE = /\b(?:when|before)\b/i;
const LONGEST_LEAD = 300;

/** The smallest text that can go without orphaning anything: a top-level block, or an item with all that is nested in it. */
export class Passage implements Range {
  readonly start: number;
  readonly end: number;
  /** Without a list marker, and with plain spaces for no-break ones. */
  readonly text: string;
  /** In UTF-8 bytes, which follow tokens across scripts and are the same for every agent. */
  readonly size: number;
  private readonly matches = new Map<Wording, boolean>();

  constructor(
    file: SourceFile,
    readonly block: Block,
    readonly section: Section | undefined,
    readonly group: Group,
  ) {
    this.start = Math.max(block.start, file.hasBom ? 1 : 0);
    this.end = block.end;
    this.text = file.slice(this).replace(MARKER, '').trimEnd().replaceAll('\r\n', '\n').replaceAll('\u00a0', ' ');
    this.size = Buffer.byteLength(this.text);
  }

  has(pattern: Wording): boolean {
    return cached(this.matches, pattern, () => pattern.test(this.text));
  }

  get isProse(): boolean {
    return this.block.type === 'paragraph' || this.block.type === 'item' || this.block.type === 'quote';
  }

  get forbids(): boolean {
    return this.has(PROHIBITION);
  }

  get instructs(): boolean {
    return this.forbids || this.has(OBLIGATION) || (this.isProse && this.has(IMPERATIVE));
  }

  get isEveryday(): boolean {
    return this.has(EVERYDAY_COMMAND) || this.has(EVERY_TASK);
  }

  /** Imports, comments and tags work only where they stand. */
  get isAnchored(): boolean {
    return this.block.type === 'html' || (this.block.type !== 'code' && this.has(IMPORT_OR_MARKUP));
  }

  /** Whether it says when to read another document, which is how text loads on demand in the first place. */
  get isPointer(): boolean {
    return this.block.type !== 'code' && !this.group.isOrdered && this.has(DOCUMENT) && this.has(ROUTE);
  }
}

/** The passages of one top-level block, and the line that introduces them. */
export interface Group {
  block: Block;
  passages: Passage[];
  isOrdered: boolean;
  lead?: Passage;
  /** What comes before and gives the block its meaning: the lead, a label above a paragraph, or any text above code. */
  setting?: Passage;
}

function introduces({ block, text }: Passage): boolean {
  return block.type === 'paragraph' && /[:：]\**$|^\*\*[^*]{1,80}\*\*$/.test(text.slice(-LONGEST_LEAD));
}

function findGroups(file: SourceFile): Group[] {
  const sections = new Map(file.markdown.sections.map((section) => [section.heading, section]));
  const groups: Group[] = [];
  let section: Section | undefined;
  let previous: Passage | undefined;
  for (const block of file.markdown.blocks) {
    section = sections.get(block) ?? section;
    if (block.type === 'heading' || block.type === 'rule') {
      previous = undefined;
      continue;
    }
    const isList = block.type === 'list';
    const isOrdered = isList && /^\s*\d/.test(file.text.slice(block.start, block.start + 8));
    const lead = previous && introduces(previous) && block.type !== 'paragraph' ? previous : undefined;
    const setting = previous && (introduces(previous) || block.type === 'code') ? previous : undefined;
    const group: Group = { block, passages: [], isOrdered, lead, setting };
    group.passages = (isList ? block.children : [block]).map((part) => new Passage(file, part, section, group));
    groups.push(group);
    previous = group.passages.at(-1);
  }
  return groups;
}

export function groupsOf(file: SourceFile): Group[] {
  return file.memo(findGroups);
}

/** A heading's words, without numbering, emphasis, links or emoji. */
export function titleOf(section: Section | undefined): string {
  if (!section) return '';
  return shorten(section.heading.content, 120)
    .replace(/\]\([^)]*\)|\*\*|[`[\]]|[\ud800-\udfff\u2600-\u27bf\u2b50]|\ufe0f|\u200d/g, '')
    .replace(/^\s*(?:\d+(?:\.\d+)+\.?(?=\s)|\d+[.)、])/, '')
    .replace(/[:：]$/, '')
    .trim();
}

/** A section and those around it, innermost first. */
export function sectionsUp(section: Section | undefined): Section[] {
  return section ? [section, ...sectionsUp(section.parent)] : [];
}

export function sizeOf(passages: readonly Passage[]): number {
  return passages.reduce((total, { size }) => total + size, 0);
}
