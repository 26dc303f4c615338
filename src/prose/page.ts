import { type Document, isSent } from '../harnesses/documents';
import type { Block, Section } from '../markdown/document';
import { anyCase } from '../text/any-case';
import { groupBy } from '../text/collections';
import { contains, type Range } from '../text/ranges';
import { basename, dirname, isInside, join, relative } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import type { Workspace } from '../workspace/workspace';
import { type Group, groupsOf, type Passage, sectionsUp, titleOf } from './passage';

const FOR_PEOPLE = anyCase(/^(?:readme|contributing|changelog|license|security|code_of_conduct|skill)\b/);
/** Where Rulesync and Ruler keep the text from which they write every agent's files. */
const GENERATOR_SOURCES = ['.rulesync/rules', '.ruler'];

/**
 * A template that holds a fence of its own is closed by that fence, so its remaining headings look like the file's. These are the
 * blocks from such a template to the fence that was meant to close it.
 */
function spilledTemplates(blocks: readonly Block[]): Set<Block> {
  const spilled = new Set<Block>();
  let open: Block[] = [];
  for (const block of blocks) {
    if (open.length > 0 || (block.info && (block.content.match(/^```/gm)?.length ?? 0) % 2 === 1)) open.push(block);
    if (block.info !== '') continue;
    for (const one of open) spilled.add(one);
    open = [];
  }
  return spilled;
}

/** A resident file, and which of its passages no finding has taken yet. */
export class Page {
  readonly file: SourceFile;
  readonly groups: Group[];
  /** The folder that its paths start from, relative to the repository; empty for the root. */
  readonly folder: string;
  /** False for a user's own files, of which the repository's facts say nothing. */
  readonly isInRepository: boolean;
  /** False for a private file too, whose text must not move to where others read it. */
  readonly isShared: boolean;
  /** False for an imported README and the like, which have other readers, and for what a generator would write again. */
  readonly isEditable: boolean;
  private readonly bySection: Map<Section | undefined, Group[]>;
  private readonly unclaimed: Set<Passage>;
  private readonly untouchable = new Set<Passage>();

  constructor(
    readonly document: Document,
    readonly workspace: Workspace,
  ) {
    const { file, kind } = document;
    this.file = file;
    this.groups = groupsOf(file);
    this.isInRepository = isInside(workspace.root, file.real);
    this.isShared = this.isInRepository && kind !== 'memory' && !/\.(?:local|override)\./.test(basename(file.path));
    const isGenerated =
      this.isShared &&
      kind !== 'import' &&
      GENERATOR_SOURCES.some((source) => workspace.isFolder(join(workspace.root, source)));
    this.isEditable = !isGenerated && (kind === 'rule' || !FOR_PEOPLE.test(basename(file.path)));
    const folder = this.isInRepository && kind !== 'import' ? relative(workspace.root, dirname(file.real)) : '';
    this.folder = folder.replace(/(?:^|\/)\..*/, '');
    this.bySection = groupBy(this.groups, ({ passages }) => passages[0]?.section);
    this.unclaimed = new Set();
    const spilled = spilledTemplates(file.markdown.blocks);
    for (const { block, passages } of this.groups) {
      for (const passage of passages)
        (isSent(document, passage) && !spilled.has(block) ? this.unclaimed : this.untouchable).add(passage);
    }
  }

  /** The passages that are sent and that no finding has taken, in order. */
  get passages(): Passage[] {
    return [...this.unclaimed];
  }

  /** The sections below the file's title. */
  get sections(): Section[] {
    const { sections } = this.file.markdown;
    return sections.filter((section) => !this.isTitle(section));
  }

  isTitle(section: Section): boolean {
    const isFirst = section === this.file.markdown.sections[0];
    return isFirst && section.heading.level === 1 && section.end === this.file.text.length;
  }

  /** The titles of a section and of those around it, innermost first, without the file's own. */
  titlesUp(section: Section | undefined): string[] {
    return sectionsUp(section)
      .filter((one) => !this.isTitle(one))
      .map(titleOf);
  }

  isFree(passage: Passage): boolean {
    return this.unclaimed.has(passage);
  }

  /** Whether it stays whatever is found, being unsent or misread by the parser. */
  isUntouchable(passage: Passage): boolean {
    return this.untouchable.has(passage);
  }

  freeIn(group: Group): Passage[] {
    return group.passages.filter((passage) => this.isFree(passage));
  }

  /** The groups before a section's first subsection. */
  groupsIn(section: Section): Group[] {
    return this.bySection.get(section) ?? [];
  }

  /** The free passages of a section and its subsections. */
  freeBelow(section: Section): Passage[] {
    return [
      ...this.groupsIn(section).flatMap((group) => this.freeIn(group)),
      ...section.children.flatMap((child) => this.freeBelow(child)),
    ];
  }

  /** The passages of a range if all of them are free, and else none. */
  wholeIn(range: Range): Passage[] {
    const passages = this.groups.flatMap((group) => group.passages).filter((passage) => contains(range, passage));
    return passages.every((passage) => this.isFree(passage)) ? passages : [];
  }

  take(passages: readonly Passage[]): void {
    for (const passage of passages) this.unclaimed.delete(passage);
  }
}
