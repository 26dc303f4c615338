import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { measureAgents } from '../../src/audit/run/audit';
import { HARNESSES } from '../../src/harnesses';
import { sentText } from '../../src/harnesses/sent-text';
import { openWorkspace } from '../../src/workspace/open';
import { CLI, PROJECT, writeTree } from '../support/sandbox';

const RECORDINGS = join(PROJECT, 'fixtures/recordings');

/** Recordings that do not describe an ordinary interactive start in a trusted folder. */
const NOT_PREDICTED = {
  'codex/skills-budget-600': 'the last entry to fit depends on the absolute path',
  'codex/trust-undecided': 'the folder is taken as trusted',
  'gemini/mcp': 'a headless run leaves out tools that an interactive one sends',
  'opencode/skill-duplicates': 'the winner varies between runs',
};

function build(recording) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'ctxtare-test-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const expand = (text) =>
    text.replaceAll('{ROOT_SLUG}', root.replace(/[^a-zA-Z0-9]/g, '-')).replaceAll('{ROOT}', root);
  const expandAll = (map, toContent) =>
    Object.fromEntries(Object.entries(map ?? {}).map(([name, value]) => [expand(name), toContent(value)]));
  for (const folder of ['home', recording.cwd, ...(recording.git ?? []).map((checkout) => `${checkout}/.git`)]) {
    mkdirSync(join(root, folder), { recursive: true });
  }
  writeTree(
    root,
    expandAll(recording.files, (file) => (file.base64 ? Buffer.from(file.base64, 'base64') : expand(file))),
  );
  writeTree(
    root,
    expandAll(recording.symlinks, (target) => ({ link: expand(target) })),
  );
  const env = { PATH: process.env.PATH, HOME: join(root, 'home'), ...expandAll(recording.env, expand) };
  return { cwd: join(root, recording.cwd), env };
}

async function predict(recording) {
  const { cwd, env } = build(recording);
  const { harness, model } = recording;
  const [{ context }] = measureAgents(openWorkspace(cwd, { env }), cwd, { harnesses: [harness], target: model }).agents;
  if (context.servers.length === 0 && context.hooks.length === 0) return sentText(context.entries);
  const args = [
    CLI,
    'show',
    '--harness',
    harness,
    ...(model ? ['--target', model] : []),
    '--mcp-probe',
    '--hook-probe',
    '--yes',
  ];
  return (await promisify(execFile)(process.execPath, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
}

describe.each(HARNESSES.filter(({ evidence }) => evidence === 'recorded'))('$label', ({ id, version }) => {
  const names = readdirSync(join(RECORDINGS, id))
    .map((file) => file.replace(/\.json$/, ''))
    .filter((name) => !(`${id}/${name}` in NOT_PREDICTED));

  test.each(names)('sends what was recorded in %s', async (name) => {
    const recording = JSON.parse(readFileSync(join(RECORDINGS, id, `${name}.json`), 'utf8'));
    expect(recording.version).toBe(version);
    const text = await predict(recording);
    const times = (marker) => text.split(marker).length - 1;
    expect({
      missing: recording.loaded.filter((marker) => times(marker) === 0),
      extra: recording.notLoaded.filter((marker) => times(marker) > 0),
      repeated: Object.fromEntries(Object.keys(recording.repeated ?? {}).map((marker) => [marker, times(marker)])),
    }).toEqual({ missing: [], extra: [], repeated: recording.repeated ?? {} });
  });
});
