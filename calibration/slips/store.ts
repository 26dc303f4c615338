import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT } from '../record/install';
import type { SlipCase } from './generate';

/** A slip with what the real agent made of it. */
export interface RecordedSlip extends SlipCase {
  /** The agent's version. */
  version: string;
  /** The markers in its first request; null if it refused to start. */
  loaded: string[] | null;
  /** The seed that drew it. None for a slip of the sweep. */
  seed?: number;
}

const fileOf = (harness: string) => join(PROJECT, 'fixtures/slips', `${harness}.jsonl`);

export function recordedSlips(harness: string): RecordedSlip[] {
  const lines = existsSync(fileOf(harness)) ? readFileSync(fileOf(harness), 'utf8').split('\n') : [];
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

export function storeSlip(harness: string, slip: RecordedSlip): void {
  appendFileSync(fileOf(harness), `${JSON.stringify(slip)}\n`);
}

export function forgetSlips(harness: string): void {
  rmSync(fileOf(harness), { force: true });
}
