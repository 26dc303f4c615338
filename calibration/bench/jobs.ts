import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { held } from './limits';
import { CLI, type Job, medianTimes, peakMemory } from './timing';

export const PEER = '@yawlabs/ctxlint';

/** A job on a repository. `most` is in multiples of `node -e 0`; without it, the limit is half of the peer's time. */
interface Benchmark {
  name: string;
  cwd: string;
  args?: string[];
  peerArgs?: string[];
  most?: number;
  megabytes: number;
}

export function benchmarksIn(corpus: string, clone: string | undefined): Benchmark[] {
  const skill = 'skills/mcp-builder';
  return [
    {
      name: 'One skill',
      cwd: join(corpus, 'anthropics+skills'),
      args: [`${skill}/SKILL.md`],
      peerArgs: [skill],
      most: 3,
      megabytes: 100,
    },
    { name: 'Application', cwd: join(corpus, '0-AI-UG+cate'), most: 5.5, megabytes: 100 },
    { name: 'Monorepo of 8,000 files', cwd: join(corpus, 'vercel+ai'), most: 8, megabytes: 100 },
    {
      name: '768 skills',
      cwd: join(corpus, 'affaan-m+everything-claude-code'),
      args: ['--registry'],
      most: 40,
      megabytes: 200,
    },
    ...(clone ? [{ name: 'A clone with its history', cwd: clone, megabytes: 200 }] : []),
  ];
}

export function installedPeer(folder: string): { program: string; version: string } {
  const manifest = join(folder, 'node_modules', PEER, 'package.json');
  const { bin, version } = JSON.parse(readFileSync(manifest, 'utf8'));
  return { program: join(dirname(manifest), typeof bin === 'string' ? bin : bin.ctxlint), version };
}

export function jobRow(benchmark: Benchmark, home: string, turns: number, peerFolder: string | undefined): string[] {
  const { name, cwd, args = [], peerArgs = [], most, megabytes } = benchmark;
  if (!existsSync(cwd)) throw new Error(`${cwd} is missing; docs/speed.md says how to get it`);
  const own: Job = { args: [CLI, ...args], cwd };
  const peer = peerFolder ? [{ args: [installedPeer(peerFolder).program, ...peerArgs], cwd }] : [];
  const jobs = [{ args: ['-e', '0'], cwd }, own, { args: [...own.args, '--json'], cwd }, ...peer];
  const [bare = 0, text = 0, json = 0, peerMs] = medianTimes(
    jobs,
    home,
    most !== undefined && most <= 10 ? turns : Math.ceil(turns / 4),
  );
  const limit = most ?? (peerMs ?? Number.POSITIVE_INFINITY) / bare / 2;
  return [
    name,
    `${bare.toFixed(0)} ms`,
    held(text / bare, limit, '×'),
    held(json / bare, limit, '×'),
    peerMs === undefined ? 'not run' : `${(peerMs / bare).toFixed(1)}×`,
    held(peakMemory(own, home), megabytes, ' MB'),
  ];
}
