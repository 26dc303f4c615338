import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { numberedLines } from '../../rules/example-files';
import { sections, shrink } from '../../src';
import { contentsOf, project } from '../ablate/support';
import { notes, skill } from '../support/files';
import { sandbox } from '../support/sandbox';
import { around, move, RELEASING } from './support';

const SHOP = {
  'AGENTS.md': around(`${RELEASING}\n### Tags\n\nNever move a tag of \`src/main.ts\`.\n`),
  'CLAUDE.md': '@AGENTS.md\n',
  '.claude/skills/ship/SKILL.md': skill('ship'),
  'src/main.ts': '',
};
const fileOf = (...choices) => JSON.stringify({ version: 1, choices });
const RELEASE = move('AGENTS.md#Releasing', { when: 'you publish' });

test('the list has every resident section, heaviest first', () => {
  const box = sandbox(SHOP);
  const { version, choices } = box.json(['shrink']);
  expect([version, choices[0]]).toMatchObject([
    1,
    {
      section: 'AGENTS.md#Releasing',
      action: 'keep',
      line: 5,
      endLine: 16,
      readers: ['claude', 'codex'],
      citedPaths: ['src/main.ts'],
      obligations: ['Never move a tag of `src/main.ts`.'],
    },
  ]);
  expect(choices.map(({ tokens }) => tokens)).toEqual(choices.map(({ tokens }) => tokens).sort((a, b) => b - a));
  expect(choices.map(({ section }) => section).sort()).toEqual([
    '.claude/skills/ship/SKILL.md#description',
    ...['#Last', '#Releasing', '#Tags', ':1-3'].map((id) => `AGENTS.md${id}`),
    'CLAUDE.md:1-1',
  ]);
  expect(box.run(['shrink']).stdout).toMatch(
    /5-16 +claude,codex +AGENTS.md#Releasing\n.*documents go to docs\/agents/s,
  );
});

test('the list is a choices file that changes nothing until it is edited, and no longer once the text has changed', () => {
  const box = sandbox(SHOP);
  const list = box.json(['shrink']);
  const run = () => box.run(['shrink', '--choices', '-'], { input: JSON.stringify(list) });
  expect(run()).toMatchObject({ status: 0, stdout: '' });
  Object.assign(list.choices[0], RELEASE);
  expect(run().stdout).toBe(box.run(['shrink', '--move', RELEASE.section, '--when', RELEASE.when]).stdout);
  expect(run().stderr).toMatch(
    /move AGENTS.md#Releasing to docs\/agents\/releasing.md.*marked keep: AGENTS.md#Tags.*fewer/s,
  );
  box.write({ 'AGENTS.md': SHOP['AGENTS.md'].replace('Queue 1', 'Queue 9') });
  expect(run()).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('has changed') });
});

test('stderr lists what a delete loses, and no file changes', () => {
  const box = sandbox({ ...SHOP, 'choices.json': `\ufeff${fileOf({ section: 'AGENTS.md#Tags', action: 'delete' })}` });
  const before = contentsOf(box.root);
  const { stderr } = box.run(['shrink', '--choices', 'choices.json']);
  expect(stderr).toMatch(/loses the path src\/main.ts\n.*loses the obligation "Never move a tag/);
  expect(contentsOf(box.root)).toEqual(before);
});

test.each([
  [
    ['--choices', '-'],
    fileOf(move('AGENTS.md#A'), RELEASE, move('AGENTS.md#B')),
    /^ctxtare: AGENTS.md#A: .*\nctxtare: AGENTS.md#B: .*\n$/,
  ],
  [['--choices', '-'], fileOf({ ...RELEASE, wen: 'x' }), /did you mean "when"/],
  [['--choices', '-'], '{"version": 2, "choices": []}', /upgrade ctxtare/],
  [['--choices', '-'], '{"version": 1,', /not valid JSON/],
  [['--choices', 'none.json'], '', /cannot read none.json/],
  [['--when', 'you publish'], '', /--when goes with --move/],
  [['--save', 'a.json'], '', /--save goes with --ask or --runner/],
  [['--json', '--move', 'AGENTS.md#Last'], '', /cannot be used with/],
  [['--ask', 'cursor'], '', /cannot run the agent/],
])('%j with %j is exit 2 and no patch', (args, input, stderr) => {
  expect(sandbox(SHOP).run(['shrink', ...args], { input })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(stderr),
  });
});

test('the library does the same job', () => {
  const box = sandbox(SHOP);
  const options = { global: false };
  expect(sections(box.root, options)).toEqual(box.json(['shrink']));
  const { patch, agents } = shrink(box.root, { version: 1, choices: [RELEASE] }, options);
  expect(patch.toString()).toBe(box.run(['shrink', '--choices', '-'], { input: fileOf(RELEASE) }).stdout);
  expect(agents[0].after).toBeLessThan(agents[0].before);
  expect(() => shrink(box.root, { version: 1, choices: [{ section: 'AGENTS.md' }] }, options)).toThrow(
    'needs "action"',
  );
});

describe('--runner', () => {
  /** A runner that logs each prompt, tries to change its copy, and gives the next of some answers. */
  function asked(answers, args = ['--yes']) {
    const box = project({ ...SHOP, '~/.claude/CLAUDE.md': notes(1, 77) });
    for (const [index, answer] of answers.entries()) box.write({ [`~/answer${index}`]: answer });
    const runner = 'n=$(ls ~ | grep -c prompt); cat > ~/prompt$n; rm AGENTS.md; cat ~/answer$n';
    const before = contentsOf(box.root);
    const result = box.run(['shrink', '--runner', runner, '--save', join(box.home, 'saved'), ...args]);
    expect(contentsOf(box.root)).toEqual(before);
    const inHome = (name) =>
      existsSync(join(box.home, name)) ? readFileSync(join(box.home, name), 'utf8') : undefined;
    return { ...result, box, inHome };
  }

  test('takes the choices out of an answer with words around it, and saves them', () => {
    const { stdout, stderr, inHome, box } = asked(
      [`Here {you} are:\n\`\`\`json\n${fileOf(RELEASE)}\n\`\`\`\nDone }`],
      ['--yes', '--budget', '10'],
    );
    expect(stdout).toContain('+Read `docs/agents/releasing.md` when you publish.');
    expect(stderr).toContain('over the budget of 10');
    expect(inHome('prompt0')).toMatch(/Aim for at most 10.*"AGENTS.md#Releasing".*7\t- Queue 1 /s);
    expect(inHome('prompt0')).not.toMatch(/Queue 77|~\/\.claude/);
    expect(JSON.parse(inHome('saved')).choices).toEqual([{ ...RELEASE, hash: box.json(['shrink']).choices[0].hash }]);
  });

  test('hands a refusal back once', () => {
    const { status, inHome } = asked([fileOf({ ...RELEASE, to: '../out.md' }), fileOf(RELEASE)]);
    expect([status, inHome('prompt1')]).toEqual([0, expect.stringContaining('outside the repository')]);
  });

  test('then fails, with no patch and nothing saved', () => {
    const { status, stdout, stderr, inHome } = asked([
      'I would rather not.',
      fileOf(move('AGENTS.md#None')),
      fileOf(RELEASE),
    ]);
    expect([status, stdout, inHome('prompt2'), inHome('saved')]).toEqual([2, '', undefined, undefined]);
    expect(stderr).toMatch(/holds no choices.*no heading "None".*refused too/s);
  });

  test('names a runner that fails', () => {
    expect(asked([])).toMatchObject({ status: 2, stderr: expect.stringContaining('the runner exited with code 1') });
  });

  test('starts nothing without consent', () => {
    const { status, inHome } = asked([fileOf(RELEASE)], []);
    expect([status, inHome('prompt0')]).toEqual([2, undefined]);
  });
});

test('the list says where an agent stops reading', () => {
  const box = sandbox({ 'AGENTS.md': `## Rules\n\n${numberedLines(900, 'Keep each change small and tested.')}` });
  expect(box.run(['shrink']).stdout).toMatch(/^Codex stops reading AGENTS\.md at line 78\d; /m);
});

test('a suggestion for a small share of a section gives its lines', () => {
  const opening = 'This file provides guidance to Claude Code when working with code in this repository.';
  const { choices } = sandbox({ 'CLAUDE.md': `${opening}\n\n${notes(12)}` }).json(['shrink']);
  expect(choices[0].suggestions).toEqual([expect.stringMatching(/^line 1 only: delete /)]);
});

test('the list suggests a tour that an audit passes over', () => {
  const names = ['cart', 'tax', 'stock'];
  const box = sandbox({
    ...Object.fromEntries(names.map((name) => [`src/${name}.ts`, ''])),
    'CLAUDE.md': `## Key files\n\n${names.map((name) => `- \`src/${name}.ts\`: the ${name} screens and their sums\n`).join('')}`,
  });
  expect(box.json([]).findings).toEqual([]);
  expect(box.json(['shrink']).choices[0].suggestions).toEqual([expect.stringContaining('redundant/file-tour')]);
});
