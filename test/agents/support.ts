import { afterAll } from 'vitest';
import { programOf } from '../../calibration/record/install';
import { isIsolated } from '../../calibration/record/isolation';
import { ThrowAwayFolder } from '../../src/probes/sandbox/throw-away-folder';

if (!isIsolated()) throw new Error('Real agents run only in a loopback-only namespace: use `npm run test:agents`.');

const cache = new ThrowAwayFolder();
afterAll(() => cache.dispose());

/** The installed copy of an agent, as `captureRequest` takes it. */
export function installation(id) {
  return { program: programOf(process.env.CTXTARE_AGENTS, id), cache: cache.path };
}
