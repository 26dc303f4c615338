import { type Audit, runAudit } from '../audit/run/audit';
import type { Arrival } from '../patch/change';
import { unifiedDiff } from '../patch/diff';
import type { State } from '../patch/verify';
import { idOfSection } from '../prose/section-ids';
import { contains, overlaps } from '../text/ranges';
import { maskSecrets } from '../text/secrets';
import { listOf } from '../text/words';
import { type FileDifference, Overlay } from '../workspace/overlay';
import { type Choice, RefusedChoices } from './choices';
import { type Contents, lostBetween } from './contents';
import { review } from './review';
import { copiesOf } from './sources';
import { type ChosenStep, carryOut, textLeftIn } from './steps';
import { type Target, targetsOf } from './targets';
import { weightOf } from './weight';

/** A choice that was carried out, in one file. The place is that in the file as it is now. */
export interface ChosenChange {
  section: string;
  action: Choice['action'];
  path: string;
  line: number;
  endLine: number;
  /** Resident tokens saved, less those of what takes its place. */
  tokens: number;
  destination?: Arrival;
  /** For a delete or a rewrite: what the old text had and the new one lacks. */
  lost?: Contents;
}

export interface ChosenPatch {
  changes: ChosenChange[];
  /** What the user should know, a sentence each. */
  notes: string[];
  /** The audit of the files with the patch applied. */
  outcome: Audit;
  /** The files that it changes, creates or removes, with their new bytes. */
  differences: FileDifference[];
  /** A unified diff with paths from the repository's root. */
  diff(): Buffer;
}

const MOST_SECTIONS_IN_NOTE = 4;

/** A deleted duplicate loses no name that the file still has. An obligation depends on its place, so it is told anyway. */
function lostBy({ target, added }: ChosenStep, old: string, steps: readonly ChosenStep[]): Contents {
  const lost = lostBetween(old, added);
  if (target.choice.action !== 'delete') return lost;
  return { ...lostBetween(old, textLeftIn(target.file, steps)), obligations: lost.obligations };
}

function changeOf(audit: Audit, step: ChosenStep, steps: readonly ChosenStep[]): ChosenChange {
  const { target, added, destination, isUnloaded } = step;
  const { file, span, choice, description } = target;
  const { readers, tokens } = weightOf(audit, target);
  const count = (text: string) => readers[0]?.tokenizer.count(text.trim()) ?? 0;
  const old = description?.value ?? file.slice(span);
  return {
    section: maskSecrets(choice.section),
    action: choice.action,
    path: file.path,
    line: span.line,
    endLine: span.endLine,
    tokens: (description ? count(old) : tokens) - count(added),
    destination,
    lost: destination || isUnloaded ? undefined : lostBy(step, old, steps),
  };
}

function notesOnChoices(steps: readonly ChosenStep[], kept: readonly Target[]): string[] {
  return steps.flatMap(({ target: { file, span, choice }, isUnloaded }) => {
    if (isUnloaded) return `${file.path} stays as it is, and is no longer imported`;
    const inner = kept.filter((own) => own.file === file && overlaps(span, own.span) && !contains(own.span, span));
    const sections = listOf(
      inner.map((own) => own.choice.section),
      MOST_SECTIONS_IN_NOTE,
    );
    return inner.length > 0
      ? `${choice.section} takes along what it holds, though that is marked keep: ${sections}`
      : [];
  });
}

/** A copy that words a section differently gets the change only when a choice names it. */
function notesOnCopies(audit: Audit, targets: readonly Target[]): string[] {
  return targets.flatMap(({ file, span, choice }) => {
    const title = file.markdown.sections.find(({ start }) => start === span.start)?.heading.content;
    return (title === undefined ? [] : copiesOf(audit, file)).flatMap((copy) => {
      const own = copy.markdown.sections.filter(({ heading }) => heading.content === title);
      const isChanged = targets.some((other) => other.file === copy && own.some((one) => overlaps(one, other.span)));
      return own[0] && !isChanged
        ? `${choice.section} differs from its copy; name ${idOfSection(copy, own[0])} too, to change both`
        : [];
    });
  });
}

function attempt(before: State, targets: readonly Target[], unscoped: readonly ChosenStep[]) {
  const { workspace, cwd, settings } = before.audit;
  const { overlay, steps } = carryOut(before.audit, targets, new Set(unscoped.map(({ target }) => target)));
  const after = {
    overlay,
    audit: runAudit(workspace.on(overlay, { sameNames: overlay.keepsNames, sameDisk: true }), cwd, settings),
  };
  return { after, steps, ...review(before, after, steps) };
}

function isScopedUnasked({ target, destination }: ChosenStep): boolean {
  return target.choice.to === undefined && (destination?.kind === 'rule' || destination?.kind === 'instructions');
}

/**
 * Carries out the owner's choices in memory and audits the result. No file is written.
 * Throws `RefusedChoices`, an `InputError`, unless every choice can be carried out.
 */
export function planChoices(audit: Audit, choices: readonly Choice[]): ChosenPatch {
  const { targets, kept } = targetsOf(audit, choices);
  const before = { audit, overlay: new Overlay(audit.workspace.fileSystem) };
  const first = attempt(before, targets, []);
  const scoped = first.objections.length > 0 ? first.steps.filter(isScopedUnasked) : [];
  // Only the choices that an objection names lose their scope, unless that is not enough.
  const blamed = scoped.filter(({ target }) => first.objections.some((own) => own.includes(target.choice.section)));
  const second = blamed.length > 0 ? attempt(before, targets, blamed) : first;
  const unscoped = second.objections.length > 0 ? scoped : blamed;
  const { after, steps, objections, notes } =
    unscoped.length > blamed.length ? attempt(before, targets, scoped) : second;
  if (objections.length > 0) throw new RefusedChoices([...objections, ...notesOnCopies(audit, targets)]);
  if (unscoped.length > 0) {
    const sections = listOf(
      unscoped.map(({ target }) => target.choice.section),
      MOST_SECTIONS_IN_NOTE,
    );
    notes.unshift(`the text of ${sections} goes to a document, since scoping it is refused: ${first.objections[0]}`);
  }
  const { differences } = after.overlay;
  return {
    changes: steps.map((step) => changeOf(audit, step, steps)),
    notes: [...new Set([...notesOnChoices(steps, kept), ...notesOnCopies(audit, targets), ...notes])].map(maskSecrets),
    outcome: after.audit,
    differences,
    diff: () => unifiedDiff(audit.workspace.root, differences),
  };
}
