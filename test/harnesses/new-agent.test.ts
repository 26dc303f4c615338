import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { notes } from '../support/files';
import { PROJECT, sandbox } from '../support/sandbox';

const LIST = join(PROJECT, 'src/harnesses/index.ts');

/** Builds the command with the folder `lantern` added to the list of agents, and no other change. */
async function buildWithLantern(folder) {
  const list = readFileSync(LIST, 'utf8').replace(' generic]', ' lantern, generic]');
  const contents = `import { lantern } from '../../test/harnesses/lantern';\n${list}`;
  const register = (bundler) =>
    bundler.onLoad({ filter: /src[\\/]harnesses[\\/]index\.ts$/ }, () => ({ contents, loader: 'ts' }));
  const outfile = join(folder, 'dist/cli.cjs');
  await build({
    entryPoints: [join(PROJECT, 'src/cli/bin.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    plugins: [{ name: 'register', setup: register }],
  });
  symlinkSync(join(PROJECT, 'data'), join(folder, 'data'), 'junction');
  return outfile;
}

test('an agent that is one folder and one entry appears in the audit, --help, why, the config and the rules', async () => {
  const box = sandbox({
    'LANTERN.md': `This file provides guidance to Lantern.\n\nSee [the plan](docs/plan.md).\n\n${notes(2)}`,
    'AGENTS.md': `${notes(2, 5)}\n## Notes for Lantern\n\nThe cloud machine starts without a database, so seed it from the snapshot first.\n`,
    '.lantern/AGENTS.md': notes(1, 9),
    'ctxtare.config.json': '{ "harnesses": ["lantern", "codex", "opencode"] }',
  });
  const cli = await buildWithLantern(box.base);
  const run = (...args) => box.spawn(process.execPath, [cli, ...args]).stdout;

  expect(run()).toMatch(/^Lantern \(documented.*\) loads \d+ tokens/);
  expect(run('--help')).toMatch(/opencode,\s+lantern,/);
  expect(run('why', 'LANTERN.md')).toContain('it lights the way');
  const { findings, agents } = JSON.parse(run('--json'));
  expect(findings.map(({ rule, path, line }) => `${rule} ${path}:${line}`)).toEqual(
    expect.arrayContaining([
      'stale/path LANTERN.md:3',
      'redundant/boilerplate LANTERN.md:1',
      'scope/other-agent AGENTS.md:4',
    ]),
  );
  // Another agent's loader knows that nobody works in its settings folder.
  expect(agents[2].entries.map(({ path }) => path)).not.toContain('.lantern/AGENTS.md');
});
