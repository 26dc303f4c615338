import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../../calibration/bench/growth-trees';
import { FAULT, GUIDE, PROJECT, type Stage } from './stage';

/** Headless Neovim, set up with the lines of the manual. */
export async function tryNeovim({ base, root, env, locate }: Stage): Promise<void> {
  const setup = /```lua\n(.*?)```/s.exec(readFileSync(join(PROJECT, 'docs/editor.md'), 'utf8'))?.[1];
  assert(setup, 'the manual has the lines for Neovim');
  writeFiles(base, [['bin/init.lua', setup]]);
  symlinkSync(join(PROJECT, 'dist/cli.cjs'), join(base, 'bin/ctxtare'));
  const args = ['--headless', '-u', join(base, 'bin/init.lua'), 'AGENTS.md', '-c', `luafile ${__dirname}/neovim.lua`];
  const own = { ...env, PATH: `${base}/bin:${env.PATH}`, TYPED: FAULT.typed, RULE: FAULT.rule };
  const seen = JSON.parse(
    execFileSync(locate('nvim'), args, { cwd: root, env: own, encoding: 'utf8', timeout: 90_000 }),
  );
  console.log('Neovim:', seen);
  assert.equal(seen.line, FAULT.mended);
  assert(seen.lenses.some((title: string) => title.includes('Claude Code: always')));
  assert.equal(readFileSync(join(root, 'AGENTS.md'), 'utf8'), GUIDE);
}
