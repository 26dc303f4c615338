import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { InputError } from '../../src/errors';
import { isInside } from '../../src/workspace/paths';

export const PROJECT = resolve(__dirname, '../..');
const PLATFORM = `linux-${process.arch}`;

/** Each maker's package, and the program in it that needs no install script. */
const PACKAGES: Record<string, { name: string; program: string }> = {
  claude: { name: '@anthropic-ai/claude-code', program: `@anthropic-ai/claude-code-${PLATFORM}/claude` },
  codex: { name: '@openai/codex', program: '.bin/codex' },
  gemini: { name: '@google/gemini-cli', program: '.bin/gemini' },
  copilot: { name: '@github/copilot', program: `@github/copilot-${PLATFORM}/copilot` },
  opencode: { name: 'opencode-ai', program: `opencode-${PLATFORM}/bin/opencode` },
};

function packageOf(id: string) {
  const found = PACKAGES[id];
  if (!found) throw new InputError(`no package is known for the agent "${id}"`);
  return found;
}

export function programOf(folder: string, id: string): string {
  const program = join(folder, 'node_modules', packageOf(id).program);
  if (!existsSync(program)) throw new InputError(`${packageOf(id).name} is not installed in ${folder}`);
  return program;
}

/** The folder that holds the agents: the one given, or a cache folder into which their newest releases are installed. */
export function provideAgents(ids: readonly string[], given: string | undefined): string {
  if (given !== undefined) return resolve(given);
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'ctxtare-agents');
  if (isInside(PROJECT, folder)) throw new InputError(`${folder} is inside the checkout`);
  mkdirSync(folder, { recursive: true });
  const packages = ids.map((id) => `${packageOf(id).name}@latest`);
  const args = ['install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', ...packages];
  const { status } = spawnSync('npm', args, { cwd: folder, stdio: ['ignore', process.stderr, process.stderr] });
  if (status !== 0) throw new InputError(`npm could not install ${packages.join(', ')}`);
  return folder;
}
