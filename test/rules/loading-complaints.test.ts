import { expect, test } from 'vitest';
import { auditTree, findingsOf } from '../support/audit';
import { notes, skill } from '../support/files';

// Each input is modelled on a complaint that users of these agents have made in public.

const described = (description, name = 'ship') => `---\nname: ${name}\ndescription: ${description}\n---\nTag it.\n`;
const entriesOf = (audit, loadClass) => audit.agents[0].entriesOf(loadClass).map(({ kind, path }) => `${kind} ${path}`);
const findingOf = (audit, rule) => audit.findings.find((finding) => finding.rule === rule);

function manySkills(folder, count, description, yaml = '') {
  const one = (index) => [
    `${folder}/task-${index}/SKILL.md`,
    `---\nname: task-${index}\ndescription: ${description}\n${yaml}---\nDo it.\n`,
  ];
  return Object.fromEntries(Array.from({ length: count }, (_, index) => one(index)));
}

test('a colon in a description is blamed only for the agent that drops the skill, with the quoted form', () => {
  const files = { '.agents/skills/ship/SKILL.md': described('Use when you cut a release: tag and publish') };
  const finding = findingOf(auditTree(files, { harnesses: ['codex', 'gemini', 'copilot'] }), 'load/rejected');
  expect(finding).toMatchObject({ harnesses: ['copilot'], line: 3, column: 40, endColumn: 41 });
  expect(finding.proposal.edits[0].text).toBe('"Use when you cut a release: tag and publish"');
});

test('a byte-order mark is named as such, and only where it hurts', () => {
  const marked = `\ufeff${skill('ship')}`;
  expect(findingOf(auditTree({ '.agents/skills/ship/SKILL.md': marked }), 'load/rejected').message).toContain(
    'byte-order mark',
  );
  expect(findingsOf({ '.claude/skills/ship/SKILL.md': marked }, 'load/')).toEqual([]);
});

test('a skill in a category folder costs nothing and is sent up a level; one in a package loads on demand', () => {
  const audit = auditTree({
    '.claude/skills/ops/deploy/SKILL.md': skill('deploy'),
    'packages/web/.claude/skills/ship/SKILL.md': skill('ship'),
  });
  expect(audit.findings).toMatchObject([{ rule: 'load/misplaced', help: 'Move it to .claude/skills/deploy.' }]);
  expect([entriesOf(audit, 'resident'), entriesOf(audit, 'onDemand')]).toEqual([
    [],
    ['skill packages/web/.claude/skills/ship/SKILL.md'],
  ]);
});

test('two skills of one name get the outcome of each agent', () => {
  const twins = (folder) => ({
    [`${folder}/a/SKILL.md`]: described('Use when JS is due', 'lint'),
    [`${folder}/b/SKILL.md`]: described('Use when Go is due', 'lint'),
  });
  const gemini = auditTree(twins('.gemini/skills'));
  expect(findingOf(gemini, 'skill/duplicate-name')).toMatchObject({
    path: '.gemini/skills/b/SKILL.md',
    message: expect.stringContaining('.gemini/skills/a/SKILL.md'),
  });
  expect(entriesOf(gemini, 'dropped')).toEqual(['skill .gemini/skills/b/SKILL.md']);
  expect(entriesOf(auditTree(twins('.agents/skills')), 'dropped')).toEqual([]);
});

test("Claude Code's listing gives total, budget, window and the longest entries, and is capped", () => {
  const long = 'Use when it is due. '.repeat(23).trim();
  const small = { target: 'claude-haiku-4-5' };
  const audit = auditTree(manySkills('.claude/skills', 30, long), small);
  expect(findingOf(audit, 'load/listing-budget')).toMatchObject({
    message: expect.stringMatching(/needs [\d,]+ characters and gets 8,000 in a window of 200,000/),
    help: expect.stringContaining('Shorten the longest: task-'),
  });
  expect(audit.agents[0].total('resident')).toBeLessThan(audit.agents[0].total('dropped'));
  expect(
    findingsOf(manySkills('.claude/skills', 30, long, 'disable-model-invocation: true\n'), 'load/', small),
  ).toEqual([]);
});

test("Codex's listing overflows only when it sends descriptions", () => {
  const skills = manySkills('.agents/skills', 120, `${'Ships a part. '.repeat(27)}Use when it is due.`);
  expect(findingsOf(skills, 'load/')).toEqual([]);
  const audit = auditTree({ ...skills, '.codex/config.toml': '[features]\nomit_skill_descriptions = false\n' });
  expect(findingOf(audit, 'load/listing-budget')).toMatchObject({
    message: expect.stringContaining('paths included'),
    help: expect.stringContaining('trigger'),
  });
});

test.each([
  ['one-byte', `${'a'.repeat(99)}\n`.repeat(330), 328],
  ['three-byte', `${'語'.repeat(100)}\n`.repeat(120), 109],
])('a cut in %s text gives its line and the headings lost, and honours the setting', (_, text, line) => {
  const files = { 'AGENTS.md': `${text}\n## Release\nNever push tags.\n` };
  expect(findingOf(auditTree(files), 'load/cut')).toMatchObject({
    severity: 'error',
    line,
    message: expect.stringContaining('"Release"'),
  });
  expect(findingsOf({ ...files, '.codex/config.toml': 'project_doc_max_bytes = 65536\n' }, 'load/')).toEqual([]);
});

test("the root file starves a nested one, and neither a sibling nor the user's file counts", () => {
  const files = {
    'AGENTS.md': 'a'.repeat(30_000),
    'api/AGENTS.md': 'b'.repeat(5000),
    'web/AGENTS.md': 'c'.repeat(5000),
    '~/.codex/AGENTS.md': 'd'.repeat(5000),
  };
  expect(
    auditTree(files, { cwd: 'api' })
      .agents[0].entriesOf('dropped')
      .map(({ text }) => text.length),
  ).toEqual([2232]);
});

test('an ignored personal file that switches off AGENTS.md is found, with the import that mends it', () => {
  const audit = auditTree({ 'AGENTS.md': notes(3), 'CLAUDE.local.md': notes(1, 9), '.gitignore': 'CLAUDE.local.md\n' });
  expect(findingOf(audit, 'load/shadowed')).toMatchObject({
    severity: 'warn',
    help: expect.stringContaining('@AGENTS.md'),
  });
});

test('a link checked out as text is told from a real link and from an import', () => {
  const withClaude = (content) => ({ 'AGENTS.md': notes(3), 'CLAUDE.md': content });
  expect(findingOf(auditTree(withClaude('AGENTS.md')), 'load/link-as-text').help).toContain('@AGENTS.md');
  expect(findingsOf(withClaude('AGENTS.md'))).toEqual(['load/link-as-text CLAUDE.md:1']);
  expect([{ link: 'AGENTS.md' }, '@AGENTS.md\n'].flatMap((content) => findingsOf(withClaude(content)))).toEqual([]);
});

test('a space breaks an import, which then counts as nothing; a colon after it does not', () => {
  const audit = auditTree({
    'CLAUDE.md': 'Follow @docs/flow.md: it lists the steps.\n\n@Team Notes/style.md\n',
    'docs/flow.md': notes(1),
    'Team Notes/style.md': notes(1, 2),
  });
  expect(audit.findings).toMatchObject([
    { rule: 'load/ignored-import', line: 3, help: expect.stringContaining('@Team\\ Notes/style.md') },
  ]);
  expect(entriesOf(audit, 'resident')).toEqual(['instructions CLAUDE.md', 'import docs/flow.md', 'framing .']);
});

test('an import counts for Claude Code and not for Codex', () => {
  const audit = auditTree(
    { 'AGENTS.md': '@docs/rules.md\n', 'docs/rules.md': notes(2) },
    { harnesses: ['claude', 'codex'] },
  );
  expect(audit.agents.map((agent) => agent.entriesOf('resident').some(({ kind }) => kind === 'import'))).toEqual([
    true,
    false,
  ]);
  expect(audit.findings).toMatchObject([{ rule: 'load/unexpanded-import', harnesses: ['codex'] }]);
});

test('ordinary @ words are no missing files', () => {
  const text = 'Tag arguments with @param and use @acme/ui. Mail dev@example.com.\n';
  expect(findingsOf({ 'CLAUDE.md': text })).toEqual([]);
  const { findings } = auditTree({ 'GEMINI.md': text });
  expect([...new Set(findings.map(({ rule }) => rule))]).toEqual(['load/garbled-mention']);
  expect(findings.map(({ help }) => help).join()).toMatch(/backticks|`@param`/);
});

test('`globs` makes a rule resident; a list under `paths`, or one bare glob, does not', () => {
  const withRule = (yaml) => ({
    '.claude/rules/sql.md': `---\n${yaml}\n---\nName every constraint.\n`,
    'db/a.sql': '',
  });
  expect(entriesOf(auditTree(withRule('globs: "**/*.sql"')), 'resident')).toContain('rule .claude/rules/sql.md');
  expect(['paths:\n  - "**/*.sql"', 'paths: **/*.sql'].flatMap((yaml) => findingsOf(withRule(yaml)))).toEqual([]);
  expect(
    findingsOf({ '.cursor/rules/sql.mdc': '---\nglobs: **/*.sql\n---\nName every constraint.\n', 'db/a.sql': '' }),
  ).toEqual([]);
});

test('a worktree inside its repository is not counted from the root', () => {
  const audit = auditTree({
    'CLAUDE.md': notes(3),
    '.claude/worktrees/x/.git': 'gitdir: ../../../.git/worktrees/x\n',
    '.claude/worktrees/x/CLAUDE.md': notes(3),
  });
  expect(['resident', 'onDemand', 'ignored'].flatMap((name) => entriesOf(audit, name))).toEqual([
    'instructions CLAUDE.md',
    'framing .',
  ]);
});

test('one skill behind two linked roots counts once for each agent, and is no clash', () => {
  const files = {
    '.agents/skills/fmt/SKILL.md': skill('fmt'),
    '.claude/skills/fmt': { link: '../../.agents/skills/fmt' },
  };
  const audit = auditTree(files, { harnesses: ['claude', 'codex', 'copilot', 'opencode'] });
  expect(
    audit.agents.map((agent) => agent.entriesOf('resident').filter(({ kind }) => kind === 'skill-listing').length),
  ).toEqual([1, 1, 1, 1]);
  expect(audit.findings).toEqual([]);
});

test.each([
  [notes(205), 'load/cut', '205 lines', 201],
  [`- ${'a'.repeat(297)}\n`.repeat(100), 'load/cut', '25,000', 84],
  [notes(190), 'load/near-limit', '190 lines', 190],
])('the memory index names its limit and the first line lost (%#)', (index, rule, limit, line) => {
  const files = {
    '~/.claude/settings.json': '{"autoMemoryDirectory":"~/memory"}',
    '~/memory/MEMORY.md': index,
    '~/memory/topic.md': notes(300),
    'CLAUDE.md': notes(300, 400),
  };
  const audit = auditTree(files);
  expect(audit.findings.filter((finding) => finding.rule.startsWith('load/'))).toMatchObject([
    { rule, path: '~/memory/MEMORY.md', line, message: expect.stringContaining(limit) },
  ]);
  expect(entriesOf(audit, 'onDemand')).toEqual(['memory-topic ~/memory/topic.md']);
});

test('an @ in any kind of code is no import', () => {
  const text =
    '~~~python\n@retry.md\n~~~\n\n    @docs/a.md\n\n````\n```\n@docs/b.md\n```\n````\n\nType `@docs/c.md`.\n\n```\n@docs/d.md\n';
  expect(findingsOf({ 'CLAUDE.md': text })).toEqual([]);
});
