import type { Audit } from '../audit/run/audit';
import { InputError } from '../errors';
import type { Place } from '../harnesses/context';
import type { Block } from '../markdown/document';
import { lendsDefinition } from '../patch/carry';
import { HOLDS_IMPORT, obstaclesIn, whyNotEditable } from '../patch/protected';
import { findSpan, parseSectionId, type SectionAddress, type Span, spanOf } from '../prose/section-ids';
import { groupBy } from '../text/collections';
import { shortHash } from '../text/hash';
import { contains, overlaps, type Range } from '../text/ranges';
import { maskSecrets } from '../text/secrets';
import { didYouMean } from '../text/suggest';
import { resolveFrom } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import { type Choice, checkChoice, eachOrRefuse, RefusedChoices } from './choices';
import { DESCRIPTION, type Description, describedFiles, descriptionIn } from './descriptions';
import { copiesOf, hasProse, importsOf, instructionFiles } from './sources';

/** Resident text that a choice can name. */
export interface Part {
  file: SourceFile;
  span: Span;
  /** Set when the part is the description of a skill or subagent. */
  description?: Description;
}

/** A choice, with the text that it names. */
export interface Target extends Part {
  choice: Choice;
}

const HASH_LENGTH = 8;

/** Line endings do not count, so that a choice holds in every checkout. */
export function hashOf({ file, span }: Part): string {
  return shortHash(maskSecrets(file.slice(span)).replaceAll('\r', '').trim()).slice(0, HASH_LENGTH);
}

export function descriptionPart(file: SourceFile): Part | undefined {
  const description = descriptionIn(file);
  const span = description && spanOf(file, description);
  return span && { file, span, description };
}

export function isWholeFile({ file, span }: Part): boolean {
  const { blocks } = file.markdown;
  return blocks.every((block) => contains(span, block) || isTrailer(file, block));
}

/** The imports to undo, when a choice takes out the whole of a file that only imports load. That file stays as it is. */
export function importsToUndo(audit: Audit, target: Target): Place[] {
  const { action, to = 'document' } = target.choice;
  const staysInPlace = action !== 'rewrite' && to === 'document' && !target.description && isWholeFile(target);
  return staysInPlace ? importsOf(audit, target.file) : [];
}

/** Lines in italics below a break, such as a version and a date. */
function isFooter({ markdown: { blocks } }: SourceFile, block: Block): boolean {
  const isItalic =
    block.type === 'paragraph' && block.content.split('\n').every((line) => /^([*_])(?!\1).*\1\s*$/.test(line));
  return isItalic && blocks[blocks.indexOf(block) - 1]?.type === 'rule';
}

function isTrailer(file: SourceFile, block: Block): boolean {
  if (isFooter(file, block)) return true;
  if (block.type === 'rule' || (block.type === 'html' && /^<!--[\s\S]*-->\s*$/.test(block.content))) return true;
  return /^\[[^\]\n]+\]:/.test(block.content) && lendsDefinition({ file, ranges: [block], repairs: [] });
}

/** A section without the break, footer, comment or shared link definitions at its end, which belong to the file around it. */
export function withoutTrailers(file: SourceFile, span: Span): Span {
  const last = file.markdown.blocks.findLast((block) => contains(span, block) && !isTrailer(file, block));
  return last ? { ...span, end: last.end, endLine: last.endLine } : span;
}

/** Why no patch may take a part out. A rewrite may hold an import, since the second audit shows whether it is still there. */
export function whyFixed(audit: Audit, { file, span, description }: Part, isRewrite = false): string | undefined {
  const ofFile = whyNotEditable(audit.workspace, file);
  if (ofFile || description) return ofFile;
  const obstacle = obstaclesIn(audit, file).find(
    (range) => overlaps(range, span) && !(isRewrite && range.reason === HOLDS_IMPORT),
  );
  return obstacle && `${obstacle.reason} (line ${file.lines.lineAt(obstacle.start)})`;
}

/** Finds the text that section ids name. */
class Finder {
  private readonly instructions: SourceFile[];
  private readonly described: SourceFile[];

  constructor(private readonly audit: Audit) {
    this.instructions = instructionFiles(audit);
    this.described = describedFiles(audit);
  }

  find(id: string): Part {
    const address = parseSectionId(id, (path) => this.fileAt(path) !== undefined);
    const file = this.fileAt(address.path);
    if (!file) {
      const paths = [...this.instructions, ...this.described].map(({ path }) => path);
      throw new InputError(`there is no file ${address.path}${didYouMean(address.path, paths)}`);
    }
    const description = this.described.includes(file) ? descriptionPart(file) : undefined;
    if (description && address.heading?.toLowerCase() === DESCRIPTION) return description;
    if (this.instructions.includes(file) || !file.isLegible) return { file, span: this.spanAt(file, address) };
    throw new InputError(
      description
        ? `only the description of ${file.path} is resident; name it as ${file.path}#${DESCRIPTION}`
        : `no agent loads ${file.path} as instructions`,
    );
  }

  private spanAt(file: SourceFile, address: SectionAddress): Span {
    const span = findSpan(file, address);
    return address.lines ? span : withoutTrailers(file, span);
  }

  /** A path starts at the repository's root, or else where the agent starts. */
  private fileAt(typed: string): SourceFile | undefined {
    const { workspace, cwd } = this.audit;
    const path = typed.replaceAll('\\', '/');
    const known = [...this.instructions, ...this.described].find((file) => file.path.normalize() === path.normalize());
    if (known || path.includes('\0')) return known;
    const absolute = [workspace.root, cwd].map((from) => resolveFrom(from, path)).find((own) => workspace.isFile(own));
    return absolute === undefined ? undefined : workspace.read(absolute);
  }
}

/** A span may lie within a code block only to change it there: what moves needs its fences. */
function tearsCode({ file, span, choice }: Target): boolean {
  const staysInPlace = choice.action === 'rewrite' || choice.action === 'delete';
  return file.markdown.allBlocks.some((block) => {
    if (block.type !== 'code' || !overlaps(block, span) || contains(span, block)) return false;
    return !(staysInPlace && !choice.keep?.length && span.line > block.line && span.endLine < block.endLine);
  });
}

function checkTarget(audit: Audit, target: Target): void {
  const { choice, file, description } = target;
  if (choice.hash !== undefined && choice.hash !== hashOf(target))
    throw new InputError('its text has changed since the choice was made; list the sections again');
  if (description && choice.action !== 'rewrite') throw new InputError('a description can only be rewritten or kept');
  if (importsToUndo(audit, target).length > 0) return;
  const fixed = whyFixed(audit, target, choice.action === 'rewrite');
  if (fixed?.startsWith(HOLDS_IMPORT))
    throw new InputError(`${fixed}; name the lines around it, or the imported file as a whole`);
  if (fixed) throw new InputError(fixed);
  if (description) return;
  if (!hasProse(audit, file)) throw new InputError(`${file.path} is no prose; name it as a whole to stop importing it`);
  if (tearsCode(target)) throw new InputError('it starts or ends within a code block');
}

/** The same text in the copies of its file, where it stands there exactly once. */
export function twinsOf(audit: Audit, { file, span, description }: Part): Part[] {
  const text = file.slice(span).trim();
  return (description ? [] : copiesOf(audit, file)).flatMap((copy) => {
    const own = copy.text.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text.replaceAll('\r\n', '\n');
    const start = copy.text.indexOf(own);
    const twin = start === -1 ? undefined : spanOf(copy, { start, end: start + own.length });
    return twin && start === copy.text.lastIndexOf(own) && copy.slice(twin).trim() === own
      ? { file: copy, span: twin }
      : [];
  });
}

function overlapsAmong(audit: Audit, targets: readonly Target[]): string[] {
  const clashes = [...groupBy(targets, ({ file }) => file).values()].flatMap((own) =>
    own.flatMap((first, index) =>
      own
        .slice(index + 1)
        .filter((second) => overlaps(first.span, second.span))
        .map((second) => `${second.choice.section}: it overlaps ${first.choice.section}`),
    ),
  );
  const takes = (target: Target, { file, range }: Place) => target.file === file && overlaps(target.span, range);
  const ofImports = targets.flatMap((imported) =>
    targets
      .filter((other) => importsToUndo(audit, imported).some((place) => takes(other, place)))
      .map((other) => `${other.choice.section}: it holds the import of ${imported.choice.section}`),
  );
  return [...clashes, ...ofImports];
}

const meets = (targets: readonly Part[], file: SourceFile, range: Range) =>
  targets.some((target) => target.file === file && overlaps(target.span, range));

/** The text that each choice changes, in the copies of its file too. A `keep` changes nothing, but must name a section. */
export function targetsOf(audit: Audit, choices: readonly Choice[]): { targets: Target[]; kept: Target[] } {
  const finder = new Finder(audit);
  const named = eachOrRefuse(
    choices,
    ({ section }) => section,
    (choice): Target => {
      checkChoice(choice);
      const target = { ...finder.find(choice.section), choice };
      if (choice.action !== 'keep') checkTarget(audit, target);
      return target;
    },
  );
  const targets = named.filter(({ choice }) => choice.action !== 'keep');
  const clashes = overlapsAmong(audit, targets);
  if (clashes.length > 0) throw new RefusedChoices(clashes);
  for (const { choice, ...part } of [...targets]) {
    for (const twin of twinsOf(audit, part).filter(({ file, span }) => !meets(targets, file, span))) {
      const fixed = whyFixed(audit, twin, choice.action === 'rewrite');
      if (fixed) throw new RefusedChoices([`${choice.section}: its copy in ${twin.file.path} cannot change: ${fixed}`]);
      targets.push({ ...twin, choice });
    }
  }
  return { targets, kept: named.filter(({ choice }) => choice.action === 'keep') };
}
