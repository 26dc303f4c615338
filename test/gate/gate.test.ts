import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { notes, skill } from '../support/files';
import { PROJECT, sandbox } from '../support/sandbox';
import { committed } from './support';

const KNOWN = `${notes(2)}\n@docs/one.md\n\n@docs/two.md\n`;

function recorded(files = { 'CLAUDE.md': KNOWN }, args = []) {
  const box = sandbox(files);
  expect(box.run(['--baseline', 'base.json', ...args]).status).toBe(0);
  return { ...box, baseline: readFileSync(join(box.root, 'base.json'), 'utf8') };
}

describe('a baseline file', () => {
  test('fails on the new finding alone, after lines have moved', () => {
    const box = recorded();
    expect(box.run(['--compare', 'base.json']).status).toBe(0);
    box.write({ 'CLAUDE.md': `# Shop\n\n${KNOWN}\n@docs/three.md\n` });
    const { status, stdout } = box.run(['--compare', 'base.json']);
    expect(status).toBe(1);
    expect(stdout).toContain('docs/three.md');
    expect(stdout).not.toContain('docs/one.md');
    expect(box.json(['--compare', 'base.json']).comparison).toMatchObject({
      new: [{ line: 10 }],
      fixed: [],
      unchanged: 2,
    });
    expect(box.run(['--compare', 'base.json', '--fail-on', 'never']).status).toBe(0);
  });

  test('reports fixed findings and the tokens saved', () => {
    const box = recorded();
    box.write({ 'CLAUDE.md': `${notes(1)}\n@docs/two.md\n` });
    const { comparison, totals } = box.json(['--compare', 'base.json']);
    const before = JSON.parse(box.baseline).agents[0].resident;
    expect(comparison).toMatchObject({ before, after: totals.resident, saved: before - totals.resident, new: [] });
    expect(comparison.fixed).toMatchObject([{ message: expect.stringContaining('docs/one.md') }]);
    expect(box.run(['--compare', 'base.json']).stdout).toMatch(/saved \d+[\s\S]*Fixed findings/);
  });

  test("has the same bytes in another folder, whatever the user's own files", () => {
    const box = recorded();
    const elsewhere = join(box.base, 'another checkout');
    cpSync(box.root, elsewhere, { recursive: true });
    box.write({ '~/.claude/CLAUDE.md': notes(9, 50), '../CLAUDE.md': notes(3, 70) });
    box.run(['--baseline', 'again.json'], { cwd: elsewhere });
    expect(readFileSync(join(elsewhere, 'again.json'), 'utf8')).toBe(box.baseline);
    expect(readdirSync(elsewhere).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  });

  test('--max-growth takes tokens or a percentage, and allows the limit itself', () => {
    const box = recorded();
    box.write({ 'CLAUDE.md': KNOWN + notes(4, 30) });
    const growth = -box.json(['--compare', 'base.json']).comparison.saved;
    const statusAt = (limit) => box.run(['--compare', 'base.json', '--max-growth', String(limit)]).status;
    expect([growth, growth - 1, '500%', '5%'].map(statusAt)).toEqual([0, 1, 0, 1]);
  });

  test("is compared with the baseline's harnesses", () => {
    const box = recorded({ 'CLAUDE.md': KNOWN, 'AGENTS.md': notes(1, 5) }, ['--harness', 'codex']);
    expect(box.json(['--compare', 'base.json']).harness).toBe('codex');
  });

  test('opens however an editor saved it', () => {
    const box = recorded();
    box.write({ 'base.json': Buffer.from(`\ufeff${box.baseline.replaceAll('\n', '\r\n')}`, 'utf16le') });
    expect(box.run(['--compare', 'base.json']).status).toBe(0);
  });

  test('of version 1 still opens, and its fingerprints still match', () => {
    const box = sandbox({ 'CLAUDE.md': KNOWN });
    const { comparison } = box.json(['--compare', join(PROJECT, 'fixtures/stored/baseline-1.json')]);
    expect(comparison).toMatchObject({ new: [], fixed: [], unchanged: 2 });
  });

  test.each([
    ['missing', () => undefined, [], 'is missing'],
    ['cut short', (text) => text.slice(0, 90), [], 'is damaged'],
    ['something else', () => '{"name":"shop"}', [], 'is damaged'],
    ['newer', (text) => text.replace('"version": 1', '"version": 2'), [], 'upgrade ctxtare'],
    ['of another harness', (text) => text, ['--harness', 'codex'], 'another harness: claude'],
    ['of another tokenizer', (text) => text, ['--tokenizer', 'o200k'], 'another tokenizer: claude'],
    ['of another kind of audit', (text) => text, ['--registry'], 'another kind of audit'],
  ])('that is %s says so, with exit 2', (_, change, args, message) => {
    const box = recorded();
    const text = change(box.baseline);
    if (text === undefined) rmSync(join(box.root, 'base.json'));
    else box.write({ 'base.json': text });
    expect(box.run(['--compare', 'base.json', ...args])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });

  test('is not written from a run that could not read everything', () => {
    const box = sandbox({ 'CLAUDE.md': Buffer.alloc(9 * 2 ** 20, 'a') });
    expect(box.run(['--baseline', 'base.json']).status).toBe(2);
    expect(existsSync(join(box.root, 'base.json'))).toBe(false);
  });
});

describe('a git revision', () => {
  test('fails on a new broken import, passes once it is mended, and leaves the checkout alone', () => {
    const box = committed({ 'CLAUDE.md': `${KNOWN}\n@docs/guide.md\n`, 'docs/guide.md': notes(2, 8) });
    box.git('checkout', '-qb', 'topic');
    box.git('mv', 'docs/guide.md', 'docs/manual.md');
    const before = box.git('status', '--porcelain', '--branch');
    expect(box.run(['--compare', 'main'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('docs/guide.md does not exist'),
    });
    expect(box.git('status', '--porcelain', '--branch')).toBe(before);
    box.write({ 'CLAUDE.md': `${KNOWN}\n@docs/manual.md\n` });
    expect(box.run(['--compare', 'main']).status).toBe(0);
  });

  test('gives the figures that the checkout gave, through links, odd names and from a subfolder', () => {
    const box = committed({
      'AGENTS.md': notes(3),
      'CLAUDE.md': { link: 'AGENTS.md' },
      'api/CLAUDE.md': notes(2, 10),
      '.agents/skills/größe maß/SKILL.md': skill('size'),
      '.claude/skills': { link: '../.agents/skills' },
    });
    const { totals } = box.json(['api', '--no-global']);
    rmSync(join(box.root, '.agents'), { recursive: true });
    box.write({ 'AGENTS.md': notes(1) });
    expect(box.json(['--compare', 'HEAD'], { cwd: 'api' }).comparison.before).toBe(totals.resident);
  });

  test('counts an ignored file on both sides, and a new one on this side', () => {
    const box = committed({ 'CLAUDE.md': notes(2), '.gitignore': '*.local.md\n', 'CLAUDE.local.md': notes(5, 10) });
    expect(box.json(['--compare', 'HEAD']).comparison.saved).toBe(0);
    box.write({ '.claude/rules/new.md': notes(2, 30) });
    expect(box.json(['--compare', 'HEAD']).comparison.saved).toBeLessThan(0);
  });

  test('that does not exist is named, and is never taken for an option', () => {
    const box = committed({ 'CLAUDE.md': notes(1) });
    expect(box.run(['--compare', 'origin/main'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no such file or git revision'),
    });
    expect(box.run(['--compare=--all']).status).toBe(2);
  });
});
