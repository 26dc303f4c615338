import type { Audit } from '../audit/run/audit';
import { InputError } from '../errors';
import { carried, DEFINES_LINK, lendsDefinition } from '../patch/carry';
import type { FileStep } from '../patch/change';
import { claim, describeMove, type Move } from '../patch/destinations';
import { bytesLike } from '../patch/splice';
import { topicOf } from '../patch/topic';
import { cached, groupBy, uniqueBy } from '../text/collections';
import { mergeRanges, subtractRanges, textOf } from '../text/ranges';
import { Overlay } from '../workspace/overlay';
import type { SourceFile } from '../workspace/source-file';
import { mendAnchors } from './anchors';
import { eachOrRefuse } from './choices';
import { rewrittenDescription } from './descriptions';
import { FileEdit } from './edits';
import { scopeRule, undoImports } from './in-place';
import { loadOf, ownHeading } from './load';
import { keptParagraphs, pointerOf } from './remnant';
import { absoluteIn, namesFile, occasionIn, sitesOf, triggerIn } from './sites';
import { importsToUndo, type Target } from './targets';

/** A choice as it was carried out. */
export interface ChosenStep extends FileStep {
  target: Target;
  /** The resident text that takes the place of the target. */
  added: string;
  /** True when the file stays as it is, and is no longer imported. */
  isUnloaded?: boolean;
}

/** What a file says after the steps, in no order. */
export function textLeftIn(file: SourceFile, steps: readonly ChosenStep[]): string {
  const own = steps.filter(({ target }) => target.file === file);
  const staying = textOf(file.text, subtractRanges(file.whole, mergeRanges(own.map(({ target }) => target.span))));
  return [staying, ...own.map(({ added }) => added)].join('\n\n');
}

type Group = [Target, ...Target[]];

const wordsOf = ({ file, span }: Target) => file.slice(span).trim().replaceAll('\r', '');

/** The line that opens a new file. One whole section needs none, since it has its own heading. */
function titleFor(group: Group): string {
  const titled = group.find(({ choice }) => choice.heading !== undefined);
  if (!titled) return '';
  const { file, span } = titled;
  const own = file.markdown.sections.find(({ start }) => start === span.start);
  const isOneSection = own && own.end >= span.end && uniqueBy(group, wordsOf).length === 1;
  return isOneSection || own?.heading.content === titled.choice.heading ? '' : `${ownHeading(titled, 1)}\n`;
}

/** Whether only blank lines and breaks lie between two sections, and the second would leave the same sentence as the first. */
function continues(first: Target, second: Target, path: string): boolean {
  const isNext =
    first.file === second.file && /^[\s*_-]*$/.test(first.file.text.slice(first.span.end, second.span.start));
  return isNext && !second.choice.keep?.length && pointerOf(first, path) === pointerOf(second, path);
}

/** Makes the edits that some choices call for, on files in memory. */
class Editor {
  readonly overlay: Overlay;
  readonly edits = new Map<SourceFile, FileEdit>();

  constructor(
    private readonly audit: Audit,
    private readonly unscoped: ReadonlySet<Target>,
  ) {
    this.overlay = new Overlay(audit.workspace.fileSystem);
  }

  /** Sections share a file when they name the same one, or are the same text in copies. */
  groupsOf(targets: readonly Target[]): Group[] {
    const keyOf = (target: Target) => {
      const { action, to, paths, section } = target.choice;
      if ((action !== 'move' && action !== 'archive') || importsToUndo(this.audit, target).length > 0) return target;
      if (!namesFile(to)) return JSON.stringify([action, to, paths, wordsOf(target)]);
      return eachOrRefuse(
        [to],
        () => section,
        (path) => absoluteIn(this.audit.workspace.root, path),
      )[0];
    };
    return [...groupBy(targets, keyOf).values()] as Group[];
  }

  carryOut(group: Group): ChosenStep[] {
    const [target] = group;
    const { file, span, choice, description } = target;
    const imports = importsToUndo(this.audit, target);
    if (imports.length > 0) return [undoImports(this.audit, target, imports, this.editOf)];
    const edit = this.editOf(file);
    const step = (added: string) => [{ target, paths: [file.real], added }];
    if (description) {
      edit.replace(rewrittenDescription(file, description, choice.text ?? ''));
      return step(choice.text ?? '');
    }
    if (choice.action === 'rewrite') return step(edit.rewrite(target));
    if (group.some((own) => lendsDefinition(loadOf([own])))) throw new InputError(DEFINES_LINK);
    if (choice.action === 'delete') {
      const kept = keptParagraphs(target);
      edit.remove(span, choice.section, kept);
      return step(kept.join('\n'));
    }
    const scoped = group.length === 1 && !this.unscoped.has(target) ? scopeRule(this.audit, target, edit) : undefined;
    return scoped ? [scoped] : this.move(group);
  }

  private readonly editOf = (file: SourceFile) => cached(this.edits, file, () => new FileEdit(file));

  /** Writes the text of a group to the first place that takes it. */
  private deliver(group: Group) {
    const [{ file, choice }] = group;
    const purposeOf = ({ choice: { action, paths } }: Target) => JSON.stringify([action, paths ?? []]);
    const loads = [...groupBy(uniqueBy(group, wordsOf), (own) => own.file).values()].map((own) => loadOf(own as Group));
    const sources = [...new Set(group.map((own) => own.file))] as Move['sources'];
    const occasions = [...new Set(group.flatMap((own) => occasionIn(own.choice) ?? []))];
    const move = describeMove(
      this.audit,
      sources,
      topicOf(file, loads[0]?.ranges ?? []),
      occasions.join(', or ') || undefined,
    );
    const title = titleFor(group);
    const textAt = (path: string) =>
      Buffer.concat(
        loads.flatMap((load, index) => [
          bytesLike(file, index > 0 ? '\n' : title),
          carried(this.audit.workspace, load, path),
        ]),
      );
    const sites = sitesOf(move, choice).filter(
      ({ kind }) =>
        !group.some((own) => this.unscoped.has(own)) || choice.to || kind === 'document' || kind === 'archive',
    );
    const isMixed = new Set(group.map(sites[0]?.kind === 'rule' ? purposeOf : (own) => own.choice.action)).size > 1;
    if (isMixed) throw new InputError(`the sections that share ${choice.to} differ in their action or "paths"`);
    let refusal: string | undefined;
    for (const site of sites) {
      const claimed = claim(move, this.overlay, site, textAt);
      if (typeof claimed !== 'string') return { site, ...claimed };
      refusal ??= claimed;
    }
    throw new InputError(refusal);
  }

  private move(group: Group): ChosenStep[] {
    const { site, path, bytes } = this.deliver(group);
    this.overlay.write(path, bytes);
    const destination = { kind: site.kind, path: this.audit.workspace.display(path) };
    const inOrder = [...groupBy(group, ({ file }) => file).values()].flatMap((own) =>
      own.sort((a, b) => a.span.start - b.span.start),
    );
    return eachOrRefuse(
      inOrder.entries(),
      ([, { choice }]) => choice.section,
      ([index, target]) => {
        const { file, span, choice } = target;
        const previous = inOrder[index - 1];
        const hasPointer = site.needsPointer;
        const isPointedTo = !hasPointer || (previous && continues(previous, target, destination.path));
        const paragraphs = [...keptParagraphs(target), ...(isPointedTo ? [] : [pointerOf(target, destination.path)])];
        this.editOf(file).remove(span, choice.section, paragraphs);
        const heading =
          paragraphs.length > 0 && file.markdown.sections.find(({ start }) => start === span.start)?.heading;
        const renamed = heading ? ownHeading(target) : undefined;
        if (heading && renamed)
          this.editOf(file).replace({
            start: Math.max(heading.start, file.hasBom ? 1 : 0),
            end: heading.end,
            text: renamed,
          });
        const listing = index === 0 ? (site.listing?.(path) ?? '') : '';
        const added = [renamed ?? (heading ? file.slice(heading) : ''), ...paragraphs, listing].join('\n');
        const trigger = site.kind === 'document' ? triggerIn(choice) : site.trigger;
        return { target, paths: [file.real, path], destination: { ...destination, trigger }, hasPointer, added };
      },
    );
  }
}

/** Carries out the choices in memory, without auditing the result. Of `unscoped`, a move with no `to` goes to a document. */
export function carryOut(audit: Audit, targets: readonly Target[], unscoped: ReadonlySet<Target>) {
  const editor = new Editor(audit, unscoped);
  const { overlay } = editor;
  // The owner's names come first, so that no name made from a heading takes one.
  const groups = editor
    .groupsOf(targets)
    .sort(([a], [b]) => Number(namesFile(b.choice.to)) - Number(namesFile(a.choice.to)));
  const steps = eachOrRefuse(
    groups,
    ([{ choice }]) => choice.section,
    (group) => editor.carryOut(group),
  ).flat();
  const edits = [...editor.edits.values()];
  eachOrRefuse(
    edits,
    ({ file }) => file.path,
    (edit) => edit.write(audit, overlay),
  );
  mendAnchors(audit, overlay, edits, steps);
  return { overlay, steps: steps.sort((a, b) => targets.indexOf(a.target) - targets.indexOf(b.target)) };
}
