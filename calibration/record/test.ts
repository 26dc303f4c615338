import { join } from 'node:path';
import { describeError } from '../../src/errors';
import { AGENTS } from '../../src/probes/agents';
import { PROJECT, provideAgents } from './install';
import { runIsolated } from './isolation';

// Runs the tests that need the real agents. CTXTARE_AGENTS names a folder that has them; arguments go to vitest.
try {
  const agents = provideAgents(
    AGENTS.map(({ id }) => id),
    process.env.CTXTARE_AGENTS,
  );
  const vitest = [join(PROJECT, 'node_modules/vitest/vitest.mjs'), 'run', '--root', join(PROJECT, 'test/agents')];
  process.exitCode = runIsolated([...vitest, ...process.argv.slice(2)], { CTXTARE_AGENTS: agents });
} catch (error) {
  console.error(describeError(error));
  process.exitCode = 2;
}
