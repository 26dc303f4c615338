import { isRecord } from '../../text/collections';
import type { Range } from '../../text/ranges';
import type { SourceFile } from '../../workspace/source-file';
import type { Fault, FaultKind } from '../context';
import { checkShape } from './check';
import type { Syntax } from './locate';
import type { Shape } from './shape';
import type { KeyPath } from './wording';

/** What one agent accepts in one kind of file. */
export interface Table<Own extends Shape = Shape> {
  /** A function, so that only a run that finds such a file builds it. */
  shape(): Own;
  /** The recording that shows the consequences; none when they rest on documentation. */
  recording?: string;
  /** Whether a mended value is right, where its form alone does not tell. */
  confirms?(value: unknown, path: KeyPath): boolean;
  /** Says what goes with a void file, where that is more than its own settings. */
  loss?(): string;
  /** The keys that the first edition of the rules checked too, with dots between them. */
  firstChecked?: RegExp;
}

export interface Checked {
  /** What the agent goes on with. Empty if the file is void. */
  data: Record<string, unknown>;
  faults: Fault[];
  /** The first of the faults that cost the whole file, or the start. */
  refusal?: Fault;
}

/** Checks the parsed front matter that lies at `yaml`. */
export function checkHeader(file: SourceFile, yaml: Range, data: unknown, table: Table): Checked {
  return checkFile({ file, data: data ?? {} }, { yaml }, table);
}

/** Checks a file's parsed data. `voided` is the kind of fault for a file that the agent goes on without. */
export function checkFile(
  source: { file: SourceFile; data: unknown },
  syntax: Syntax,
  table: Table,
  voided: FaultKind = typeof syntax === 'object' ? 'rejected' : 'config-rejected',
): Checked {
  const { value, slips } = checkShape(source.data, table.shape());
  const data = isRecord(value) ? value : {};
  if (slips.length === 0) return { data, faults: [] };
  const { slipFaults } = require('./slip-faults') as typeof import('./slip-faults');
  const faults = slipFaults(source, syntax, slips, voided, table);
  const refusals = faults.filter(({ kind }) => kind === voided || kind === 'stops-agent');
  const refusal = refusals.find(({ mayBeMeant }) => !mayBeMeant) ?? refusals[0];
  return { data: refusal?.kind === voided ? {} : data, faults, refusal };
}
