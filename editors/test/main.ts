/** Tries the server in real editors, with no network but loopback. The argument is a folder for the screenshots. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { isIsolated, runIsolated } from '../../calibration/record/isolation';
import { tryCodeServer } from './code-server';
import { tryNeovim } from './neovim';
import { plantRepository, type Stage } from './stage';

function locate(program: string): string {
  const { status, stdout } = spawnSync('which', [program], { encoding: 'utf8' });
  if (status !== 0) throw new Error(`${program} is not on PATH`);
  return stdout.trim();
}

async function main(screenshots = mkdtempSync(join(tmpdir(), 'ctxtare-screenshots-'))): Promise<number> {
  const { PATH = '' } = process.env;
  if (!isIsolated()) return runIsolated([...process.execArgv, __filename, resolve(screenshots)], { PATH });
  mkdirSync(screenshots, { recursive: true });
  for (const attempt of [tryNeovim, tryCodeServer]) {
    const base = mkdtempSync(join(tmpdir(), 'ctxtare-editor-'));
    const env = { PATH, HOME: join(base, 'home') };
    const stage: Stage = { base, root: join(base, 'shop'), env, screenshots, locate };
    mkdirSync(env.HOME);
    plantRepository(stage);
    await attempt(stage).finally(() => rmSync(base, { recursive: true, force: true, maxRetries: 5 }));
  }
  console.log(`The screenshots are in ${screenshots}`);
  return 0;
}

main(process.argv[2]).then((code) => {
  process.exitCode = code;
});
