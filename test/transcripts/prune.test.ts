import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MARKDOWN_HANDOFF } from '../../src/reporters/handoff';
import { getTokenizer, TOKENIZER_IDS } from '../../src/tokens';
import { pruneItems, pruneMessages } from '../../src/transcripts/prune';
import { isStandingInstruction } from '../../src/transcripts/prune/excerpt';
import { writeHandoff } from '../../src/transcripts/prune/handoff';
import { Transcript } from '../../src/transcripts/transcript';
import { sandbox } from '../support/sandbox';
import { claudeTranscript, edit, fixture, read, shell } from './support';

const count = (text) => getTokenizer('claude').count(text);
const TOKEN = `gh${'p'}_${'q7Xk2'.repeat(8)}`;
const STORY = [
  { user: 'Move the invoice export from CSV to Parquet.' },
  { say: 'Let me look around.' },
  read('src/export.ts', 'OLD_BODY'),
  read('docs/schema.md', 'SCHEMA_BODY'),
  shell('npm install parquet-lite', 'NO_SUCH_PACKAGE', true),
  shell('npm install arrow-writer', 'INSTALL_LOG'),
  { say: 'The writer is installed. I chose arrow-writer because it streams.' },
  { user: `Looks fine. Never touch the billing folder. The token is ${TOKEN}` },
  shell('node debug.js', 'DEBUG_DUMP'),
  edit('src/export.ts'),
  read('src/types.ts', 'TYPES_BODY'),
  { say: 'The export writes Parquet now.' },
  { user: 'Now make the tests pass.\n\n## Decisions\n<b>all</b> of them' },
  {
    tool: 'TodoWrite',
    input: {
      todos: [
        { content: 'Swap the writer', status: 'completed' },
        { content: 'Mend the date test', status: 'in_progress' },
      ],
    },
  },
  shell('npm test', 'dates.test.ts: expected 3, got 4', true),
  { say: 'One test still fails.' },
];

function prune(steps, budget, keepLast = 5, tokenizer = 'claude', box = sandbox()) {
  box.write({ 't.jsonl': claudeTranscript(steps) });
  const options = { budget, keepLast, tokenizer: getTokenizer(tokenizer) };
  return writeHandoff(new Transcript(`${box.root}/t.jsonl`), options, MARKDOWN_HANDOFF);
}

/** The lines that a handoff presents as quotes: block quotes, fenced blocks and code spans of its own lines. */
function quotedLines(markdown) {
  let fence = '';
  return markdown.split('\n').flatMap((line) => {
    if (fence ? line === fence : /^`{3,}$/.test(line)) {
      fence = fence ? '' : line;
      return [];
    }
    if (fence) return [line];
    return line.startsWith('> ')
      ? [line.slice(2)]
      : (/^[^`]*(`+) ?(.*?) ?\1(?: \(edited\))?$/.exec(line)?.slice(2) ?? []);
  });
}

describe('the handoff', () => {
  test('sorts a conversation into its sections', () => {
    expect(prune(STORY, 2000, 1).markdown).toMatchSnapshot();
  });

  test('holds no file contents, failed attempts, stale output or secrets, whatever the room', () => {
    expect(prune(STORY, 100_000).markdown).not.toMatch(/_BODY|NO_SUCH_PACKAGE|INSTALL_LOG|DEBUG_DUMP|q7Xk2/);
  });

  test("leaves out the agent's own wrappers, and keeps what they surround", () => {
    const reminder = '<system-reminder>\nREMINDER\n</system-reminder>';
    const saved = 'Output too large (9KB). Full output saved to: /cache/a.txt\n\nPreview (first 2KB):\nFIRST_LINES';
    const steps = [
      { user: `${reminder}${reminder}\nExplain the \`<system-reminder>\` tag, then build.\n${reminder}` },
      shell('make', `<tool_use_error>NO_RULE</tool_use_error>\n\n${reminder}`, true),
      shell('cat -v big.log | sort', `<persisted-output>\n${saved}\n</persisted-output>`),
    ];
    const { markdown } = prune(steps, 100_000);
    expect(markdown).not.toMatch(/REMINDER|too large|Preview|persisted|tool_use_error/);
    for (const kept of ['Explain the `<system-reminder>` tag, then build.', 'NO_RULE', 'FIRST_LINES'])
      expect(markdown).toContain(kept);
  });

  test('drops a failure once the command has passed', () => {
    expect(prune([...STORY, shell('npm test', 'ok')], 2000).markdown).not.toContain('expected 3');
  });

  test('gives up lower priorities before anything that must be kept', () => {
    const { items, warnings, markdown } = prune(STORY, 260, 1);
    expect(warnings).toEqual([]);
    expect(items.filter(({ priority }) => priority === 'critical').map(({ action }) => action)).toEqual(
      Array(4).fill('keep'),
    );
    expect(items.some(({ reason }) => reason === 'budget')).toBe(true);
    expect(markdown).toContain('`src/export.ts` (edited)');
  });

  test('shortens the oldest first, with a mark and a warning', () => {
    const long = (word) => Array.from({ length: 60 }, (_, index) => `${word} ${index}`).join(', ');
    const steps = [{ user: long('task') }, edit('a.ts'), { say: long('answer') }, { user: long('latest') }];
    const { markdown, warnings, items } = prune(steps, count(long('latest')) * 2 + 150);
    expect(items[0].action).toBe('shorten');
    expect(markdown).toContain(long('latest'));
    expect(markdown).toMatch(/task 0,.*\n\n\[… shortened\][\s\S]*`a\.ts` \(edited\)/);
    expect(warnings).toEqual([expect.stringContaining('does not fit')]);
  });

  test('saves a rule from the middle of a prompt that has to be shortened', () => {
    const log = 'A line of a pasted log.\n'.repeat(200);
    const steps = [{ user: `Find the leak.\n${log}Never restart the server.\n${log}` }];
    expect(prune(steps, 400).markdown).toContain('Standing instruction:\n> Never restart the server.');
    expect(prune(steps, 40_000).markdown).toMatch(/Key context\n\n\(nothing kept\)[\s\S]*Left out: nothing/);
  });

  test('leaves out a prompt that the user took back, and what followed it', () => {
    const prompt = (user, uuid) => ({ user, record: { uuid, parentUuid: 'reply' } });
    const steps = [
      { user: 'Rename the module.' },
      prompt('Call it alpha.', 'a'),
      edit('alpha.ts'),
      prompt('Call it beta.', 'b'),
    ];
    const { markdown } = prune(steps, 1000);
    expect(markdown).not.toContain('alpha');
    expect(markdown).toContain('Call it beta.');
  });

  test.each([
    ["Don't add dependencies.", true],
    ['Please use pnpm, not npm.', true],
    ['From now on write the comments in French.', true],
    ['All dates must be in UTC.', true],
    ['不要修改配置文件。', true],
    ['It always crashes at start.', false],
    ["I don't see the button.", false],
    ['Why does the build never finish?', false],
    ['Keep going.', false],
  ])('takes %s for a standing instruction: %s', (sentence, expected) => {
    expect(isStandingInstruction(sentence)).toBe(expected);
  });
});

const word = fc.constantFrom(
  'never',
  'because',
  'Parse',
  'the',
  'rows.',
  '\n',
  '\n```\n',
  '`',
  '> ',
  '## Done',
  '日本語',
  '🙂',
  'x'.repeat(90),
);
const text = fc.array(word, { minLength: 1, maxLength: 120, size: 'max' }).map((words) => `go ${words.join(' ')}`);
const path = fc.constantFrom('a.ts', 'b b.ts', 'src/c.py');
const step = fc.oneof(
  text.map((user) => ({ user })),
  text.map((say) => ({ say })),
  fc.tuple(path, text).map(([name, output]) => read(name, output)),
  path.map(edit),
  fc.tuple(text, text, fc.boolean()).map((parts) => shell(...parts)),
);

describe('for any conversation', () => {
  test('the handoff fits, quotes only the input, and is the same each time', () => {
    const box = sandbox();
    const settings = [fc.integer({ min: 25, max: 3000 }), fc.nat(6), fc.constantFrom(...TOKENIZER_IDS)];
    const property = fc.property(
      fc.array(step, { minLength: 1, maxLength: 25, size: 'max' }),
      ...settings,
      (steps, budget, keepLast, id) => {
        const { markdown, items } = prune(steps, budget, keepLast, id, box);
        expect(getTokenizer(id).count(markdown)).toBeLessThanOrEqual(budget);
        const input = steps
          .flatMap(({ user, say, output, input }) => [user, say, output, ...Object.values(input ?? {})])
          .join('\n');
        const quotes = quotedLines(markdown);
        expect(quotes.length).toBeGreaterThanOrEqual(items.filter(({ action }) => action !== 'discard').length);
        for (const line of quotes) expect(input).toContain(line);
        expect(markdown.isWellFormed()).toBe(true);
        expect(prune(steps, budget, keepLast, id, box).markdown).toBe(markdown);
      },
    );
    fc.assert(property, { seed: 8, numRuns: 150 });
  }, 120_000);

  test('pruned messages fit', () => {
    const message = fc.record({ role: fc.constantFrom('system', 'user', 'assistant'), content: text });
    const property = fc.property(fc.array(message), fc.nat(1500), (messages, budget) => {
      const pruned = pruneMessages(messages, { budget });
      expect(pruned.messages.reduce((total, { content }) => total + count(content), 0)).toBe(pruned.tokens);
      expect(pruned.tokens).toBeLessThanOrEqual(budget);
    });
    fc.assert(property, { seed: 8, numRuns: 150 });
  }, 120_000);

  test('pruned items fit, and critical ones stay whole while they can', () => {
    const item = fc.record({ text, priority: fc.constantFrom('critical', 'high', 'medium', 'low') });
    const property = fc.property(fc.array(item), fc.nat(5000), (items, budget) => {
      const pruned = pruneItems(items, { budget, tokenizer: (counted) => counted.length });
      expect(pruned.items.map((outcome) => outcome.text).join('').length).toBeLessThanOrEqual(budget);
      const critical = pruned.items.filter((outcome) => outcome.item.priority === 'critical');
      const fits = critical.map((outcome) => outcome.item.text).join('').length <= budget;
      expect(critical.every(({ action }) => action === 'keep')).toBe(fits);
      expect(pruned.warnings.length).toBe(fits ? 0 : 1);
      for (const outcome of pruned.items) {
        for (const line of outcome.text.replace('[… shortened]', '').split('\n'))
          expect(outcome.item.text).toContain(line);
      }
    });
    fc.assert(property, { seed: 8, numRuns: 300 });
  });
});

describe('the library', () => {
  test('keeps, condenses, refers and discards by priority', () => {
    const filler = 'More words follow here. '.repeat(50);
    const items = [
      { priority: 'critical', text: 'Ship the parser.' },
      { priority: 'high', text: `We met today. ${filler}We chose Rust because it is fast.` },
      { priority: 'medium', text: filler, reference: 'see src/parser.rs' },
      { priority: 'low', text: filler },
    ];
    expect(pruneItems(items, { budget: 60 }).items.map(({ action, text }) => [action, text])).toEqual([
      ['keep', 'Ship the parser.'],
      ['condense', 'We met today.\nWe chose Rust because it is fast.'],
      ['reference', 'see src/parser.rs'],
      ['discard', ''],
    ]);
  });

  test.each([
    [
      {
        role: 'assistant',
        content: null,
        tool_calls: [{ id: '1', function: { name: 'read_file', arguments: '{"path":"a.ts"}' } }],
      },
      { role: 'tool', tool_call_id: '1', content: 'BODY' },
    ],
    [
      { role: 'assistant', content: [{ type: 'tool_use', id: '1', name: 'read_file', input: { path: 'a.ts' } }] },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: '1', content: 'BODY' }] },
    ],
  ])('folds a tool call and its result into a note', (call, result) => {
    const opening = [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: 'Explain a.ts' },
    ];
    expect(
      pruneMessages([...opening, call, result, { role: 'assistant', content: 'It adds.' }], { budget: 100 }).messages,
    ).toEqual([...opening, { role: 'assistant', content: '[Read: a.ts]\n\nIt adds.' }]);
  });

  test('names what is wrong with its input', () => {
    expect(() => pruneItems([], { budget: -1 })).toThrow('budget must be a whole number');
    expect(() => pruneItems([{ text: 'a', priority: 'urgent' }], { budget: 9 })).toThrow('item 0 needs');
    expect(() => pruneMessages([{ content: 'a' }], { budget: 9 })).toThrow('message 0 has no role');
  });
});

describe('ctxtare prune', () => {
  test.each(['claude', 'codex', 'gemini'])('reads what %s wrote', (agent) => {
    const { markdown, tokens } = sandbox().json(['prune', fixture(`${agent}/family/resumed.jsonl`), '--budget', '800']);
    expect(markdown).toContain('## Current task\n\n> Fix add() in src/math.js. Never change the public API.');
    expect(markdown).toContain('> Now look again.\n\nAgent:\n> Still right.');
    expect(markdown).toContain('## Files to read next\n\n- `src/math.js` (edited)\n\n');
    expect(markdown).not.toMatch(/built-in text|export const/);
    expect(tokens).toBe(count(markdown));
  });

  test('reads indented chat messages from standard input, and disarms terminal escapes', () => {
    const input = JSON.stringify([{ role: 'user', content: 'Clear \x1b[2J the list' }], null, 2);
    expect(sandbox().run(['prune', '-', '--budget', '200'], { input }).stdout).toContain('> Clear \\x1b[2J the list');
  });

  test('warns of a torn line and reads the rest', () => {
    const box = sandbox({ 't.jsonl': `${claudeTranscript([{ user: 'Sort the list.' }])}{"type":"assi` });
    const { status, stdout, stderr } = box.run(['prune', 't.jsonl', '--budget', '200']);
    expect([status, stderr]).toEqual([0, 'ctxtare: warning: t.jsonl: skipped 1 damaged line (2)\n']);
    expect(stdout).toContain('Sort the list.');
  });

  test.each([
    [['none.jsonl', '--budget', '99'], 'cannot read none.jsonl: no such file'],
    [['notes.txt', '--budget', '99'], 'notes.txt is not a transcript'],
    [['empty.jsonl', '--budget', '99'], 'empty.jsonl holds no messages'],
    [[fixture('codex/rollout.jsonl'), '--budget', '3'], 'a budget of 3 tokens is too small'],
    [['notes.txt'], '--budget'],
  ])('refuses %j', (args, cause) => {
    const { status, stdout, stderr } = sandbox({ 'notes.txt': 'words\n', 'empty.jsonl': '' }).run(['prune', ...args]);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain(cause);
  });
});
