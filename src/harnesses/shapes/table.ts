import { isRecord } from '../../text/collections';
import type { SourceFile } from '../../workspace/source-file';
import type { Fault, FaultKind } from '../context';
import { checkShape } from './check';
import type { Syntax } from './locate';
import type { Shape } from './shape';

/** What one agent accepts in one kind of file. */
export interface Table<Own extends Shape = Shape> {
  /** A function, so that only a run that finds such a file builds it. */
  shape(): Own;
  /** The recording that shows the consequences; none when they rest on documentation. */
  recording?: string;
}

export interface Checked {
  /** What the agent goes on with. Empty if there is a `refusal`. */
  data: Record<string, unknown>;
  faults: Fault[];
  /** The first of the faults that cost the whole file, or the start. */
  refusal?: Fault;
}

/** Checks a file's parsed data. `voided` is the kind of fault for a file that the agent goes on without. */
export function checkFile(
  source: { file: SourceFile; data: unknown },
  syntax: Syntax,
  { shape, recording }: Table,
  voided: FaultKind = typeof syntax === 'object' ? 'rejected' : 'config-rejected',
): Checked {
  const { value, slips } = checkShape(source.data, shape());
  const data = isRecord(value) ? value : {};
  if (slips.length === 0) return { data, faults: [] };
  const { slipFaults } = require('./slip-faults') as typeof import('./slip-faults');
  const faults = slipFaults(source, syntax, slips, voided, recording);
  const refusals = faults.filter(({ kind }) => kind === voided || kind === 'stops-agent');
  const refusal = refusals.find(({ mayBeMeant }) => !mayBeMeant) ?? refusals[0];
  return { data: refusal ? {} : data, faults, refusal };
}
