import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { applyDiff } from '../../calibration/patches/check';
import { planChoices } from '../../src/shrink';
import { RefusedChoices } from '../../src/shrink/choices';
import { auditOf } from '../support/audit';
import { notes } from '../support/files';
import { sandbox } from '../support/sandbox';

export const RELEASING = `## Releasing\n\n${notes(6)}`;
export const around = (section) => `# Shop\n\nPrices are in cents.\n\n${section}\n## Last\n\nTenants share no cache.\n`;
export const move = (section, more = {}) => ({ section, action: 'move', ...more });

const totalsOf = ({ inUse }) => inUse.map((agent) => agent.total('resident'));

/** Applies the patch for some choices with git, expects its projection to hold, and gives the files afterwards. */
export function shrunkIn(box, choices) {
  const patch = planChoices(auditOf(box), choices);
  if (patch.differences.length > 0) expect(applyDiff(box.root, patch.diff(), 'git')).toBeUndefined();
  expect(totalsOf(auditOf(box))).toEqual(totalsOf(patch.outcome));
  const read = (path) => (existsSync(join(box.root, path)) ? readFileSync(join(box.root, path), 'utf8') : undefined);
  return { ...patch, read };
}

export function shrunk(files, ...choices) {
  return shrunkIn(sandbox(files), choices);
}

/** Why some choices are refused; nothing if they are not. */
export function refusalsIn(box, choices) {
  try {
    planChoices(auditOf(box), choices);
    return [];
  } catch (error) {
    if (error instanceof RefusedChoices) return error.reasons;
    throw error;
  }
}
