/** The way from one state of the repository to a later one. */
export interface Step {
  before: string;
  /** Undefined for the checkout, with its uncommitted changes. */
  after?: string;
  /** True when `after` is the one commit that makes the whole step. */
  isOneCommit: boolean;
}

/** What a step did to a file. */
export interface Change {
  step: Step;
  /** Relative to the repository; of a renamed file, its old path. */
  path: string;
  kind: 'added' | 'changed' | 'deleted';
  /** Git's name for the content before the step. */
  blob: string;
  /** Set only where git was asked to look for renames. */
  renamedTo?: string;
  /** Of a renamed file, the percentage of it that stayed the same. */
  likeness?: number;
}

const KINDS: Record<string, Change['kind']> = { A: 'added', D: 'deleted', R: 'deleted' };
const SUBMODULE = ':160000';

/** Reads the `--raw -z` output for some steps, in which the name of a commit announces the step that ends there. */
export function parseChanges(output: Buffer, steps: readonly Step[]): Change[] {
  const byCommit = new Map(steps.map((step) => [step.after, step]));
  // Output that was cut short ends in a part of a record.
  const records = output.toString().split('\0').slice(0, -1);
  const changes: Change[] = [];
  let [step] = steps;
  for (let index = 0; index < records.length; index++) {
    const record = records[index] as string;
    if (!record.startsWith(':')) {
      step = byCommit.get(record);
      continue;
    }
    const [mode, , blob = '', , status = ''] = record.split(' ');
    const path = records[++index];
    const renamedTo = status.startsWith('R') ? records[++index] : undefined;
    if (step && path !== undefined && mode !== SUBMODULE)
      changes.push({
        step,
        path,
        kind: KINDS[status.charAt(0)] ?? 'changed',
        blob,
        renamedTo,
        likeness: renamedTo ? Number(status.slice(1)) : undefined,
      });
  }
  return changes;
}
