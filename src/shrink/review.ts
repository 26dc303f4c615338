import type { Finding } from '../audit/run/findings';
import { carriedRanges } from '../patch/carry';
import { findingsAdded, harmDone, isUncovered, type State } from '../patch/verify';
import { groupBy } from '../text/collections';
import { clipRanges, mergeRanges } from '../text/ranges';
import { listOf, plural } from '../text/words';
import { cautions } from './cautions';
import { loadOf } from './load';
import type { ChosenStep } from './steps';

/** What the second audit says of the choices. */
export interface Review {
  /** With any of these there is no patch. */
  objections: string[];
  notes: string[];
}

/** The findings in the text of a step, and in the link definitions that go with it. */
function findingsIn({ audit }: State, { target }: ChosenStep): Finding[] {
  const text = mergeRanges(carriedRanges(loadOf([target])));
  return audit.findings.filter(
    ({ file, range }) => file === target.file && range && clipRanges(text, range).length > 0,
  );
}

/** The findings that no finding before accounts for. One that came along with moved text is not new. */
function newFindings(before: State, after: State, steps: readonly ChosenStep[]): Finding[] {
  const carried = groupBy(
    steps
      .filter(({ destination }) => destination)
      .flatMap((step) => findingsIn(before, step).map(({ rule }) => `${rule}\n${step.paths[1]}`)),
    (key) => key,
  );
  return findingsAdded(before, after, new Set()).filter(
    (found) => !carried.get(`${found.rule}\n${found.file?.real}`)?.pop(),
  );
}

function notesOnFalseLines(before: State, step: ChosenStep): string[] {
  const isRead = step.destination && step.destination.kind !== 'archive';
  const [first, ...more] = (isRead ? findingsIn(before, step) : []).filter(({ rule }) => rule.startsWith('stale/'));
  if (!first) return [];
  const count = plural(more.length + 1, 'stale reference');
  return [`${step.target.choice.section} takes along ${count}, first at line ${first.line}: ${first.message}`];
}

/** A reading of prose never overrules the owner, so only a new enforced finding is an objection. */
export function review(before: State, after: State, steps: readonly ChosenStep[]): Review {
  const sectionsAt = (path: string | undefined) =>
    listOf(
      [...new Set(steps.filter(({ paths }) => paths.includes(path ?? '')).map(({ target }) => target.choice.section))],
      3,
    ) || 'the choices';
  const unloaded = new Set(steps.filter(({ isUnloaded }) => isUnloaded).map(({ target }) => target.file.real));
  const harm = harmDone(before, after, steps, unloaded).map(
    ({ step, path, reason }) => `${step?.target.choice.section ?? sectionsAt(path)}: ${reason}`,
  );
  const added = newFindings(before, after, steps);
  // An agent that does not see a new skill has the pointer to it, or never read the text.
  const makesSkill = steps.some(({ destination }) => destination?.kind === 'skill');
  // One note stands for all the rules that an agent lacks, so it shifts to the next when the first gets a scope.
  const hadUnseen = before.audit.findings.some(({ rule }) => rule === 'agents/unseen-instructions');
  const isCovered = ({ rule }: Finding) =>
    (makesSkill && rule === 'agents/unseen-skills') || (hadUnseen && rule === 'agents/unseen-instructions');
  // The audit checks one of Cursor's links only once it is a relative one, so it was dead before.
  const wasDead = ({ rule, file }: Finding) =>
    rule === 'stale/path' &&
    steps.some(({ paths, target }) => paths[1] === file?.real && target.file.slice(target.span).includes('](mdc:'));
  const objects = (found: Finding) =>
    found.evidence === 'enforced' && !isCovered(found) && !wasDead(found) && !isUncovered(before, after, [], found);
  const described = ({ rule, path, message }: Finding) => `${rule} in ${path}: ${message}`;
  return {
    objections: [
      ...harm,
      ...added.filter(objects).map((found) => `${sectionsAt(found.file?.real)}: it would raise ${described(found)}`),
    ],
    notes: [
      ...cautions(before.audit.workspace, steps),
      ...steps.flatMap((step) => notesOnFalseLines(before, step)),
      ...added.filter((found) => !objects(found)).map((found) => `the audit will then show ${described(found)}`),
    ],
  };
}
