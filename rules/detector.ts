import type { Claimant } from '../src/prose/claims';
import { type Stages, surveyed } from '../src/prose/survey';
import { cached } from '../src/text/collections';
import type { Evidence, Example, Problem, Rule, Subject } from './rule';

/** A rule that claims passages of resident text, in place of a `check`. */
export interface Detector extends Omit<Rule, 'check'>, Claimant {
  variants?: Variant[];
}

/** Another way in which a detector finds its kind of text. It was a rule once, and keeps that name in settings. */
export interface Variant extends Claimant {
  formerRule: string;
  evidence?: Evidence;
  example(): Example;
}

type Member = Detector | Variant;

const bySubject = () => new WeakMap<Subject, ReturnType<typeof surveyed>>();

function isMeantFor({ proposal }: Problem, { harness }: Subject): boolean {
  return (
    proposal?.action === 'move' && proposal.destination.to === 'agent' && proposal.destination.harness === harness.id
  );
}

/** The detectors as rules whose findings never overlap. One that is off in a file claims nothing there. */
export function toRules(stages: Stages<Member>): Rule[] {
  const owners = new Map<Claimant, { rule: Rule; formerRule?: string }>();
  const claimsOf = (subject: Subject, member: Member) => {
    const isOff = (claimant: Claimant, path: string) => {
      const owner = owners.get(claimant);
      return !owner || subject.isOff(owner.rule, path, owner.formerRule);
    };
    const results = cached(subject.workspace.memo(bySubject), subject, () => {
      const asked = [...owners].filter(([, { rule }]) => subject.isAskedFor(rule)).map(([claimant]) => claimant);
      return surveyed(stages, subject, isOff, asked);
    });
    return results(member).filter((problem) => !isMeantFor(problem, subject));
  };
  return [...stages.deletions, ...stages.moves, ...stages.advice].flatMap((detector) => {
    if ('formerRule' in detector) return [];
    const { variants = [] } = detector;
    const formerNames = [...variants.map(({ formerRule }) => formerRule), ...(detector.formerNames ?? [])];
    const rule: Rule = {
      ...detector,
      ...(formerNames.length > 0 && { formerNames }),
      examples: () => [...detector.examples(), ...variants.map((variant) => variant.example())],
      check: (subject) => [
        ...claimsOf(subject, detector),
        ...variants.flatMap((variant) =>
          claimsOf(subject, variant).map((claim) => ({
            ...claim,
            formerRule: variant.formerRule,
            evidence: variant.evidence,
          })),
        ),
      ],
    };
    owners.set(detector, { rule });
    for (const variant of variants) owners.set(variant, { rule, formerRule: variant.formerRule });
    return rule;
  });
}
