import type { ProgramChange } from '../audit/run/comparison';
import type { Measurement } from '../audit/run/measure';
import { groupBy } from '../text/collections';
import { shortHash } from '../text/hash';
import { maskSecrets } from '../text/secrets';

/** A server or a hook that can add to the context. */
export interface Program extends Omit<ProgramChange, 'change'> {
  /** Of what is started. */
  hash: string;
}

function programsOfAgent({ context, workspace, harness }: Measurement): Program[] {
  const unmeasured = new Set(context.unmeasured.map(({ name }) => name));
  // Variables and headers stay out: they may hold credentials, against whose hash one could guess.
  const hashOf = (launch: object) =>
    shortHash(maskSecrets(JSON.stringify(launch, ['command', 'args', 'url']).replaceAll(workspace.root, '')));
  const harnesses = [harness.id];
  return [
    ...context.servers.map(({ name, declaredIn, launch }) => {
      return {
        kind: 'server',
        name,
        declaredIn,
        hash: hashOf(launch),
        harnesses,
        measured: !unmeasured.has(`mcp:${name}`),
      } as const;
    }),
    ...context.hooks.map((hook) => {
      const { event: name, declaredIn } = hook;
      return {
        kind: 'hook',
        name,
        declaredIn,
        hash: hashOf(hook),
        harnesses,
        measured: !unmeasured.has(`hook:${name}`),
      } as const;
    }),
  ];
}

const placeOf = ({ kind, name, declaredIn }: Program) => `${kind} ${name} ${declaredIn}`;
const identityOf = (program: Program) => `${placeOf(program)} ${program.hash}`;

export function programsOf(agents: readonly Measurement[]): Program[] {
  return [...groupBy(agents.flatMap(programsOfAgent), identityOf).values()].map((same) => ({
    ...(same[0] as Program),
    harnesses: [...new Set(same.flatMap(({ harnesses }) => harnesses))],
  }));
}

export function programChanges(before: readonly Program[], after: readonly Program[]): ProgramChange[] {
  const only = (own: readonly Program[], others: readonly Program[]) => {
    const identities = new Set(others.map(identityOf));
    return own.filter((program) => !identities.has(identityOf(program)));
  };
  const gone = groupBy(only(before, after), placeOf);
  const described = ({ hash, ...program }: Program, change: ProgramChange['change']) => ({ ...program, change });
  const come = only(after, before).map((program) =>
    described(program, gone.get(placeOf(program))?.pop() ? 'edited' : 'added'),
  );
  return [...come, ...[...gone.values()].flat().map((program) => described(program, 'removed'))];
}
