import { expect, test } from 'vitest';
import { HOSTILE_TREES } from '../../calibration/bench/hostile-trees';
import { CLI, sandbox } from '../support/sandbox';

// How long each takes is for the benchmark to say; here a run must only end, within its heap, with a report.
// The trees have pipes, link loops and names that Windows refuses.
test.runIf(process.platform !== 'win32').each(Object.keys(HOSTILE_TREES))(
  '%s gives a report and no stack trace',
  (name) => {
    const box = sandbox();
    HOSTILE_TREES[name](box.root);
    const { stdout, stderr } = box.spawn(process.execPath, ['--max-old-space-size=512', CLI, '--json'], {
      timeout: 100_000,
    });
    expect(stderr).not.toMatch(/internal error|\n\s+at /);
    const { totals, findings, unmeasured } = JSON.parse(stdout);
    expect(totals.resident + findings.length + unmeasured.length).toBeGreaterThan(0);
  },
);
