import type { Claimant } from '../src/prose/claims';
import { type Stages, surveyed } from '../src/prose/survey';
import { cached } from '../src/text/collections';
import type { Problem, Rule, Subject } from './rule';

/** A rule that claims passages of resident text, in place of a `check`. */
export interface Detector extends Omit<Rule, 'check'>, Claimant {}

const bySubject = () => new WeakMap<Subject, ReturnType<typeof surveyed>>();

function isMeantFor({ proposal }: Problem, { harness }: Subject): boolean {
  return (
    proposal?.action === 'move' && proposal.destination.to === 'agent' && proposal.destination.harness === harness.id
  );
}

/** The detectors as rules whose findings never overlap. */
export function toRules(stages: Stages<Detector>): Rule[] {
  return [...stages.deletions, ...stages.moves, ...stages.advice].map((detector) => ({
    ...detector,
    check: (subject) =>
      cached(subject.workspace.memo(bySubject), subject, () => surveyed(stages, subject))(detector).filter(
        (problem) => !isMeantFor(problem, subject),
      ),
  }));
}
