import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RULES } from '../../rules';
import { namesOf } from '../../rules/names';
import { isWindows } from '../support/platform';
import { releasedTree, stored } from './support';

test('each key of a released config takes effect', () => {
  const { status, stdout } = releasedTree({ 'ctxtare.config.json': stored('config.json') }).run(['--json']);
  const { agents, model, tokenizer, findings } = JSON.parse(stdout);
  const found = findings.map(({ severity, rule, path }) => `${severity} ${rule} ${path}`);
  expect(status).toBe(3);
  expect(agents.map(({ harness }) => harness)).toEqual(['codex', 'claude', 'generic']);
  expect(agents[2].entries).toContainEqual(expect.objectContaining({ path: 'docs/payments.md', class: 'resident' }));
  expect([model.window, tokenizer.id]).toEqual([50_000, 'o200k']);
  expect(found).toEqual(
    expect.arrayContaining([
      'info load/misplaced .claude/skills/release.md',
      'warn load/broken-import CLAUDE.md',
      'warn facts/hardcoded AGENTS.md',
      'warn facts/hardcoded CLAUDE.md',
    ]),
  );
  expect(found.filter((finding) => /redundant\/|\.claude\/rules/.test(finding))).toEqual([]);
});

test('a released baseline knows every finding by its fingerprint, and the suppression comment still holds', () => {
  const { status, stdout } = releasedTree({ '../baseline.json': stored('baseline.json') }).run([
    '--compare',
    '../baseline.json',
    '--json',
  ]);
  const { comparison, findings } = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(comparison).toMatchObject({ new: [], fixed: [], unchanged: 8, before: 1257 });
  expect(findings.filter(({ message }) => message.includes('src/routes.ts'))).toEqual([]);
});

test('a released fleet history is compared with, and kept', () => {
  const box = releasedTree({ '../history.jsonl': stored('history.jsonl') });
  const [repository] = box.json(['fleet', '.', '--history', '../history.jsonl']).repos;
  expect(repository).toMatchObject({ growth: { before: 1257, overLimit: false }, newFacts: [] });
  expect(readFileSync(join(box.base, 'history.jsonl'), 'utf8')).toContain(stored('history.jsonl'));
});

// The stored answers belong to a runner for a POSIX shell.
test.skipIf(isWindows)('a released probe runs, and its stored answers stand in for calls', () => {
  const box = releasedTree({
    '../probes/money.md': stored('probe.md'),
    '../kept/answers.json': stored('answers.json'),
  });
  const flags = '--probes ../probes --repeat 2 --baseline ../kept --yes'.split(' ');
  expect(box.json(['ablate', 'AGENTS.md#Money and stock', '--runner', 'cat AGENTS.md', ...flags])).toMatchObject({
    verdict: 'signal',
    calls: { made: 2, reused: 2 },
  });
});

test('against a released baseline, only what that release would have failed fails', () => {
  const slip = { '.claude/settings.json': '{ "cleanupPeriodDays": "20" }' };
  const box = releasedTree({ '../baseline.json': stored('baseline.json'), ...slip });
  const args = ['--compare', '../baseline.json'];
  expect(box.run(args)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/newer than the baseline[\s\S]*cleanupPeriodDays[\s\S]*--baseline/),
  });
  box.write({ '.claude/settings.json': '{ "cleanupPeriodDays": 20, }' });
  expect(box.run(args).status).toBe(1);
});

test('every rule that the release lacked says so, for its baselines', () => {
  const { rules } = JSON.parse(stored('interface.json'));
  const isUnmarked = (rule) => rule.since === undefined && !namesOf(rule).some((name) => rules.includes(name));
  expect(RULES.filter(isUnmarked).map(({ name }) => name)).toEqual([]);
});
