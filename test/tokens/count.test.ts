import { expect, test } from 'vitest';
import { getTokenizer, TOKENIZER_IDS } from '../../src/tokens';
import { sandbox } from '../support/sandbox';

const NOTE = 'Run the café’s tests before every release.\n';

test('prints a line per file, the total and how it counted', () => {
  const { run } = sandbox({ 'a.md': 'one two', 'b.md': ' word'.repeat(3000) });
  expect(run(['count', 'a.md', 'b.md', '--target', 'gpt-5.5'])).toMatchObject({
    status: 0,
    stderr: '',
    stdout: [
      '    2  a.md',
      '3,000  b.md',
      '3,002  total',
      'o200k_base tokens, exact',
      '1.1% of the 272,000-token window of gpt-5.5',
      '',
    ].join('\n'),
  });
});

test.each(TOKENIZER_IDS)('--tokenizer %s overrides the target, and paths stay as typed', (id) => {
  const { exact, accuracy, count } = getTokenizer(id);
  const { json } = sandbox({ 'a.md': NOTE, 'empty.md': '' });
  expect(json(['count', './a.md', 'empty.md', '--target', 'gpt-4', '--tokenizer', id])).toEqual({
    files: [
      { path: './a.md', tokens: count(NOTE) },
      { path: 'empty.md', tokens: 0 },
    ],
    total: count(NOTE),
    tokenizer: { id, exact, accuracy },
  });
});

test('counts standard input for Claude by default', () => {
  const { json } = sandbox({ 'a.md': NOTE });
  const tokens = getTokenizer('claude').count(NOTE);
  expect(json(['count'], { input: NOTE })).toMatchObject({
    files: [{ path: '-', tokens }],
    tokenizer: { id: 'claude' },
  });
  expect(json(['count', 'a.md', '-'], { input: NOTE }).total).toBe(tokens * 2);
});

test('counts the same text alike however it was saved', () => {
  const { json } = sandbox({ plain: NOTE, marked: `\ufeff${NOTE}`, wide: Buffer.from(`\ufeff${NOTE}`, 'utf16le') });
  const { files } = json(['count', 'plain', 'marked', 'wide', '--tokenizer', 'o200k']);
  expect(files.map(({ tokens }) => tokens)).toEqual(Array(3).fill(getTokenizer('o200k').count(NOTE)));
});

test('names what it cannot read and counts the rest', () => {
  const { run } = sandbox({ 'docs/a.md': 'one two' });
  const { status, stdout, stderr } = run(['count', 'gone.md', 'docs/a.md', 'docs', '--json', '--tokenizer', 'o200k']);
  expect(status).toBe(2);
  expect(stderr).toBe(
    'ctxtare: cannot read gone.md: no such file or folder\nctxtare: cannot read docs: it is a folder\n',
  );
  expect(JSON.parse(stdout)).toMatchObject({ files: [{ path: 'docs/a.md', tokens: 2 }], total: 2 });
});

test('says when a file is not text', () => {
  const { run } = sandbox({ 'logo.png': Buffer.from([0x89, 0x50, 0, 0, 0, 0xff]) });
  expect(run(['count', 'logo.png'])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('not look like text'),
  });
});

test('prints a file name without its terminal escapes', () => {
  const { run } = sandbox({ 'a\x1b[2J.md': NOTE });
  expect(run(['count', 'a\x1b[2J.md']).stdout).toContain('a\\x1b[2J.md');
});

test.each([
  [['--tokenizer', 'p50k'], /claude, claude-legacy, o200k, cl100k, gemini/],
  [['--target', 'llama'], /unknown model "llama"/],
  [['-', '-'], /only once/],
])('refuses %j in one line', (args, message) => {
  const { status, stdout, stderr } = sandbox().run(['count', ...args], { input: NOTE });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(message)]);
});
