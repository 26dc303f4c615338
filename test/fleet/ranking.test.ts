import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RULES } from '../../rules';
import { SOUND_SKILL, withFrontMatter } from '../../rules/example-files';
import { measureWaste } from '../../src/audit/scores/waste';
import { measureRepository } from '../../src/fleet/figures';
import { remoteName } from '../../src/fleet/identity';
import { readGitHead } from '../../src/workspace/git/head';
import { auditTree } from '../support/audit';
import { sandbox } from '../support/sandbox';
import { fleetOf, notes } from './support';

const sized = (...sizes) => Object.fromEntries(sizes.map((size, index) => [`r${index}`, { 'CLAUDE.md': notes(size) }]));

test('ranks the heaviest first, and flags what is over one deviation above the mean', () => {
  const fleet = fleetOf(sized(2, 90, 5, 3));
  const { repos, status } = fleet.json();
  expect(repos.map(({ name, outlier }) => `${name} ${outlier}`)).toEqual([
    'r1 true',
    'r2 false',
    'r3 false',
    'r0 false',
  ]);
  expect(status).toBe(1);
  expect(repos[0].resident).toBe(fleet.box.json(['../code/r1']).totals.resident);
  expect(fleet.run().stdout).toMatch(/1 repository flagged\n +r1 +outlier/);
});

test.each([[[9]], [[1, 90]], [[4, 4, 4]]])('flags none of %j', (sizes) => {
  expect(fleetOf(sized(...sizes)).run().status).toBe(0);
});

test('splits the resident tokens, counts the files and finds broken skill links', () => {
  const repo = {
    'CLAUDE.md': notes(3),
    '.claude/rules/sql.md': 'Name every constraint.\n',
    '.claude/skills/release/SKILL.md': `${SOUND_SKILL}\nRead [the steps](references/steps.md).\n`,
    '.claude/skills/gone': { link: '../../nowhere' },
    '.claude/agents/judge.md': withFrontMatter('name: judge\ndescription: Reviews a change.'),
  };
  const home = {
    '~/.claude/CLAUDE.md': 'Answer briefly.\n',
    '~/.claude/settings.json': '{"autoMemoryDirectory": "~/notes"}',
    '~/notes/MEMORY.md': '- Prefers small commits.\n',
  };
  const fleet = fleetOf({ repo }, home);
  const [{ parts, resident, counts, onDemand, brokenSkillLinks }] = fleet.json().repos;
  expect(Object.values(parts).reduce((total, tokens) => total + tokens)).toBe(resident);
  expect(Math.min(onDemand, ...Object.values(parts))).toBeGreaterThan(0);
  expect(counts).toMatchObject({ instructionFiles: 2, rules: 1, skills: 1, agents: 1, memoryFiles: 1 });
  expect(brokenSkillLinks.map(({ path }) => path)).toEqual(['.claude/skills/gone', '.claude/skills/release/SKILL.md']);
  expect(fleet.json(['code', '--no-global']).repos[0].parts).toMatchObject({ userLevel: 0, memory: 0 });
});

test('counts every agent in the same tokens, and ranks the one that has instructions', () => {
  const fleet = fleetOf({
    a: { 'CLAUDE.md': notes(50) },
    b: { 'AGENTS.md': notes(50) },
    c: { 'GEMINI.md': notes(50), '.claude/settings.json': '{}', 'ctxtare.config.json': '{"tokenizer": "cl100k"}' },
  });
  const repos = fleet.json().repos.sort((x, y) => (x.name < y.name ? -1 : 1));
  expect(repos.map(({ harness, own }) => `${harness} ${own.tokenizer}`)).toEqual([
    'claude claude',
    'codex o200k',
    'gemini cl100k',
  ]);
  const sizes = repos.map(({ parts }) => parts.instructions);
  expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThan(5);
  expect(repos[1].own.resident).toBe(fleet.box.json(['../code/b']).totals.resident);
  expect(fleet.json(['code', '--harness', 'codex']).tokenizer.id).toBe('o200k');
});

test('a repository that cannot be read is an error of its own', () => {
  const fleet = fleetOf({
    ...sized(3),
    bad: { 'ctxtare.config.json': '{' },
    huge: { 'CLAUDE.md': 'x'.repeat(9 * 2 ** 20) },
  });
  fleet.write('.', { moved: { link: 'nowhere' } });
  const { repos, errors, status, mean } = fleet.record('missing');
  expect(errors.map(({ path }) => path)).toEqual(['code/bad', 'code/huge', 'code/moved', 'missing']);
  expect(repos.map(({ name, incomplete }) => `${name} ${incomplete}`)).toEqual(['r0 false', 'huge true']);
  expect([status, mean]).toEqual([2, repos[0].resident]);
  expect(fleet.lines().map(({ name }) => name)).toEqual(['r0']);
});

test('finds nested repositories and those without git, each once, and tells namesakes apart', () => {
  const fleet = fleetOf({ 'a/api': {}, 'b/api': { 'vendor/.git/HEAD': '' } });
  fleet.write('.', {
    'CLAUDE.md': notes(1),
    'plain/AGENTS.md': notes(1),
    'plain/web/AGENTS.md': '',
    'photos/a.png': '',
  });
  const { repos } = fleet.json(['code', 'code/a/api']);
  expect(repos.map(({ name }) => name).sort()).toEqual(['a/api', 'b/api', 'plain']);
  expect(fleet.run(['code/photos'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('contains no git repository'),
  });
});

test.each(RULES.filter(({ evidence }) => evidence === 'enforced'))(
  'has the waste of a whole audit for $name',
  (rule) => {
    for (const { bad, harnesses, cwd, options } of rule.examples()) {
      const audit = auditTree(bad, { harnesses, cwd, ...options });
      const { harness, waste } = measureRepository(audit, audit.agents[0].tokenizer.id);
      if (harness === audit.agents[0].harness.id)
        expect(waste.tokens).toBe(measureWaste(audit.agents[0], audit.findings).tokens);
    }
  },
);

test('reads the commit that git gives: loose, packed, detached and in a worktree', () => {
  const box = sandbox({ a: '' });
  expect(readGitHead(box.root)).toEqual({ commit: null, origin: null });
  box.git('add', '.');
  box.git('commit', '-m', 'first');
  box.git('remote', 'add', 'origin', 'git@forge.test:till/shop.git');
  const expected = { commit: box.git('rev-parse', 'HEAD').trim(), origin: 'git@forge.test:till/shop.git' };
  for (const step of [['status'], ['worktree', 'add', '../second'], ['pack-refs', '--all'], ['checkout', '--detach']]) {
    box.git(...step);
    expect(readGitHead(box.root)).toEqual(expected);
  }
  expect(readGitHead(join(box.base, 'second'))).toEqual(expected);
});

test.each([
  ['git@Forge.test:till/shop.git', 'forge.test/till/shop'],
  ['https://kim:p@ss/word@forge.test/till/shop/?token=1', 'forge.test/till/shop'],
  ['ssh://git@forge.test:2222/till/shop.git', 'forge.test/till/shop'],
  ['/srv/git/shop', null],
  ['../shop', null],
])('names the remote %s', (url, name) => {
  expect(remoteName(url)).toBe(name);
});
