import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { SeenSet } from '../../src/transcripts/bounded';
import { LONGEST_LINE } from '../../src/transcripts/line-reader';
import { filesPrintedBy } from '../../src/transcripts/readers/tools';
import { parseSince } from '../../src/transcripts/usage/time';
import { sandbox } from '../support/sandbox';
import { claudeTranscript, edit, fixture, fixtureText, jsonLines, read, shell } from './support';

const skill = (name) => `---\nname: ${name}\ndescription: Use for the ${name} work.\n---\nSteps.\n`;
const reply = (input, more = {}) => ({ say: 'Done.', usage: { input_tokens: input, output_tokens: 1 }, ...more });
const usageOf = (steps, args = []) =>
  sandbox({ 't.jsonl': claudeTranscript(steps) }).json(['usage', 't.jsonl', ...args]);

describe('totals', () => {
  // Claude Code's figures are those of its own `cost-state`; Codex's are its running total, with the cached part apart.
  test.each([
    ['claude/tools-skill-mcp.jsonl', 7, { input: 28, output: 407, cacheRead: 100_090, cacheWrite: 18_170 }],
    ['codex/rollout.jsonl', 3, { input: 37_845 - 24_960, output: 131, cacheRead: 24_960, cacheWrite: 0 }],
    [
      'gemini/session.jsonl',
      3,
      { input: 11_210 + 11_342 + 11_460 - 19_170, output: 56, cacheRead: 19_170, cacheWrite: 0 },
    ],
  ])('of %s count each message once', (name, requests, totals) => {
    expect(sandbox().json(['usage', fixture(name)])).toMatchObject({ requests, totals });
  });

  test.each(Object.entries(JSON.parse(fixtureText('served.json'))))(
    'of %s equal what the mock served',
    (folder, served) => {
      const { totals, requests, conversations } = sandbox().json(['usage', fixture(folder)]);
      expect(requests).toBe(served.length);
      for (const kind of ['input', 'output', 'cacheRead', 'cacheWrite']) {
        const add = (rows) => rows.reduce((total, row) => total + row[kind], 0);
        expect([totals[kind], add(conversations)]).toEqual([add(served), add(served)]);
      }
    },
  );

  test('give a fork only its own requests, and a subagent to its parent', () => {
    expect(sandbox().json(['usage', fixture('claude/family')]).conversations).toMatchObject([
      { transcript: expect.stringContaining('resumed'), requests: 12, subagentRequests: 2 },
      { transcript: expect.stringContaining('fork'), requests: 1, toolCalls: 0 },
    ]);
  });

  test('are the same for a file that is named twice, copied or piped', () => {
    const text = fixtureText('codex/rollout.jsonl');
    const box = sandbox({ 'a.jsonl': text, 'b.jsonl': Buffer.from(`\ufeff${text}`, 'utf16le') });
    expect(box.json(['usage', 'a.jsonl', './a.jsonl', 'b.jsonl', '-'], { input: text })).toMatchObject({
      requests: 3,
      errors: [],
    });
  });

  test("count a request once when a Codex subagent copies its parent's token counts without their records", () => {
    const event = (type, payload) => ({ type, payload });
    const turn = (turn_id, input_tokens, total) => [
      event('turn_context', { turn_id }),
      event('token_usage_record', { turn_id, response_id: `of ${turn_id}`, usage: { input_tokens } }),
      event('event_msg', {
        type: 'token_count',
        info: { last_token_usage: { input_tokens }, total_token_usage: { input_tokens: total } },
      }),
    ];
    const parent = [event('session_meta', { id: 'parent' }), ...turn('a', 7000, 7000)];
    const source = { subagent: { thread_spawn: { parent_thread_id: 'parent' } } };
    const child = [
      event('session_meta', { id: 'child', forked_from_id: 'parent', source }),
      ...parent.filter(({ type }) => type !== 'token_usage_record'),
      ...turn('b', 300, 7300),
    ];
    const box = sandbox({ 'logs/parent.jsonl': jsonLines(parent), 'logs/child.jsonl': jsonLines(child) });
    expect(box.json(['usage', 'logs'])).toMatchObject({ requests: 2, totals: { input: 7300 } });
  });

  test('include a compressed Codex transcript, and name one that is cut off', () => {
    const packed = readFileSync(fixture('compressed/rollout.jsonl.zst'));
    const box = sandbox({ 'logs/whole.jsonl.zst': packed, 'logs/torn.jsonl.zst': packed.subarray(0, 900) });
    expect(box.json(['usage', 'logs'])).toMatchObject({
      totals: box.json(['usage', fixture('codex/rollout.jsonl')]).totals,
      errors: [expect.stringMatching(/cannot read .*torn\.jsonl\.zst/)],
    });
  });

  test('take the final output of a reply whose records grow', () => {
    const part = (output_tokens) => ({ say: 'a', id: 'same', usage: { input_tokens: 5, output_tokens } });
    expect(usageOf([part(1), part(1), part(90)])).toMatchObject({ requests: 1, totals: { input: 5, output: 90 } });
  });

  test('of an older Codex come from its token counts, repeats left out', () => {
    const lines = fixtureText('codex/rollout.jsonl').split('\n');
    const older = lines.flatMap((line) =>
      /token_usage_record|item_completed/.test(line) ? [] : line.includes('"token_count"') ? [line, line] : [line],
    );
    expect(sandbox({ 't.jsonl': older.join('\n') }).json(['usage', 't.jsonl'])).toMatchObject({
      requests: 3,
      totals: { output: 131 },
      tools: { calls: 2, shell: 2 },
    });
  });

  test("of an older Gemini come from one JSON document, and count the model's thoughts as output", () => {
    const messages = [{ id: 'a', type: 'gemini', tokens: { input: 50, cached: 20, output: 3, thoughts: 7, tool: 0 } }];
    const box = sandbox({ 's.json': JSON.stringify({ sessionId: 's', projectHash: 'h', messages }, null, 2) });
    expect(box.json(['usage', 's.json']).totals).toEqual({ input: 30, output: 10, cacheRead: 20, cacheWrite: 0 });
  });

  test('fall into weeks that start on Monday, and --since cuts by request', () => {
    const steps = ['2026-03-01T23:59:59Z', '2026-03-02T00:00:00Z', '2026-03-08T12:00:00Z'].map((time) =>
      reply(10, { time }),
    );
    expect(usageOf(steps).weeks).toMatchObject([
      { week: '2026-02-23', input: 10 },
      { week: '2026-03-02', input: 20 },
    ]);
    expect(usageOf(steps, ['--since', '2026-03-03']).totals.input).toBe(10);
    expect(parseSince('2d', Date.parse('2026-03-03'))).toBe(Date.parse('2026-03-01'));
  });
});

describe('tool calls', () => {
  test.each([
    [
      'claude/tools-skill-mcp.jsonl',
      { calls: 6, shell: 1, mcp: 1, shellPerMcp: 1, toolSearches: 1, rereads: { times: 1 } },
    ],
    ['claude/family', { calls: 9, shell: 2, mcp: 1, shellPerMcp: 2, subagentStarts: 1, rereads: { times: 0 } }],
    ['codex/family', { calls: 6, shell: 3, mcp: 1, toolSearches: 1, failed: 1, rereads: { times: 0 } }],
    ['codex/delegation', { calls: 3, shell: 2, subagentStarts: 1, shellPerMcp: null }],
    ['gemini/family', { calls: 7, shell: 1, mcp: 1, subagentStarts: 1, failed: 1 }],
  ])('of %s', (name, tools) => {
    expect(sandbox().json(['usage', fixture(name)]).tools).toMatchObject(tools);
  });

  test('are sized by what the model saw, not by the output that was saved', () => {
    const [largest] = sandbox().json(['usage', fixture('claude/long-output-compaction.jsonl')]).tools.largestResults;
    expect(largest.tool).toBe('Bash');
    expect(largest.tokens).toBeLessThan(2000);
  });

  test('count a read as needless only while the window holds the same text', () => {
    const compaction = jsonLines([{ type: 'system', subtype: 'compact_boundary' }]);
    const before = claudeTranscript([read('a.ts', 'one'), shell('cat a.ts', 'one'), edit('a.ts'), read('a.ts', 'two')]);
    const box = sandbox({ 't.jsonl': before + compaction + claudeTranscript([read('a.ts', 'two')], { id: 'later' }) });
    expect(box.json(['usage', 't.jsonl']).tools.rereads.files).toMatchObject([{ path: 'a.ts', times: 1 }]);
  });

  test.each([
    ["sed -n '1,80p' src/a.ts", ['src/a.ts']],
    ['nl -ba "a b.py" | sed -n 5,9p && head -n 20 c.go', ['a b.py', 'c.go']],
    ['cat > a.ts <<EOF', []],
    ["sed -i 's/a/b/' a.ts", []],
    ['cat a.ts | sh', []],
  ])('know the files that %s prints', (command, files) => {
    expect(filesPrintedBy(command)).toEqual(files);
  });
});

describe('the window', () => {
  const steps = (last) => [{ user: 'Go on.' }, reply(6000), read('a.ts', 'const a = 1;\n'.repeat(5000)), reply(last)];

  test('is split into parts that add up to the last request', () => {
    const { window } = usageOf(steps(63_000), ['--window', '100000']);
    expect(window).toMatchObject({ workingBudget: 70_000, keptForOutput: 7000, filled: 63_000, atRisk: false });
    expect(window.parts.reduce((total, { tokens }) => total + tokens, 0)).toBe(63_000);
    expect(window.parts.filter(({ over }) => over).map(({ part }) => part)).toContain('files');
    expect(window.parts[0].tokens).toBeGreaterThan(5990);
  });

  test('is at risk once the room for output is touched', () => {
    const box = sandbox({ 't.jsonl': claudeTranscript(steps(63_001)) });
    expect(box.run(['usage', 't.jsonl', '--window', '100000']).stdout).toContain('At risk');
  });

  test('has the size that Codex records, and is left out for several conversations', () => {
    expect(sandbox().json(['usage', fixture('codex/rollout.jsonl')]).window.size).toBe(258_400);
    expect(sandbox().json(['usage', fixture('codex')]).window).toBeNull();
  });
});

describe('the resident context', () => {
  const CLAUDE_FILES = {
    'CLAUDE.md': 'Run the tests.\n',
    '.claude/skills/release/SKILL.md': skill('release'),
    '.claude/skills/unused/SKILL.md': skill('unused'),
    '.claude/agents/reviewer.md': skill('reviewer'),
    '.mcp.json': JSON.stringify({ mcpServers: { 'team.docs': { command: 'docs' }, idle: { command: 'idle' } } }),
  };
  const uses = ({ payoff }) => Object.fromEntries(payoff.map((row) => [`${row.kind} ${row.name}`, row.uses]));

  test('shows what is used, and how to switch off the rest', () => {
    const summary = sandbox(CLAUDE_FILES).json(['usage', fixture('claude')]);
    expect(uses(summary)).toEqual({
      'skill release': 2,
      'skill unused': 0,
      'subagent reviewer': 1,
      'mcp team.docs': 1,
      'mcp idle': 0,
    });
    expect(summary.payoff.filter((row) => row.switchOff)).toMatchObject([
      { name: 'unused', switchOff: expect.stringContaining('skillOverrides') },
      { name: 'idle', tokens: null, switchOff: expect.stringMatching(/mcp\.?json/i) },
    ]);
    expect(summary.resident).toMatchObject([{ harness: 'claude', requests: 22, conversations: 4 }]);
  });

  test('counts a Codex skill that is read or named, under the name that it declares', () => {
    const box = sandbox({
      '.agents/skills/release/SKILL.md': skill('ship-it'),
      '~/.codex/config.toml': '[mcp_servers.team-docs]\ncommand = "docs"\n',
    });
    expect(uses(box.json(['usage', fixture('codex')]))).toEqual({ 'skill ship-it': 2, 'mcp team-docs': 1 });
  });

  test('counts the skills, subagents and servers of Gemini CLI', () => {
    const box = sandbox({
      '.gemini/skills/release/SKILL.md': skill('release'),
      '.gemini/skills/unused/SKILL.md': skill('unused'),
      '~/.gemini/agents/reviewer.md': skill('reviewer'),
      '.gemini/settings.json': JSON.stringify({ mcpServers: { 'team-docs': { command: 'docs' } } }),
    });
    expect(uses(box.json(['usage', fixture('gemini')]))).toEqual({
      'skill release': 1,
      'skill unused': 0,
      'subagent reviewer': 1,
      'mcp team-docs': 1,
    });
  });

  test('is never more than all that was sent, although it has grown since', () => {
    const box = sandbox({ ...CLAUDE_FILES, 't.jsonl': claudeTranscript([reply(20), reply(30)]) });
    expect(box.json(['usage', 't.jsonl']).resident).toMatchObject([{ tokens: 50, percentOfInput: 100 }]);
  });

  test('is priced by the part of each request that it falls into', () => {
    const usage = (kind) => ({ say: 'a', usage: { [kind]: 50_000, output_tokens: 1000 } });
    const steps = ['cache_creation_input_tokens', 'cache_read_input_tokens', 'cache_read_input_tokens'].map(usage);
    const box = sandbox({ ...CLAUDE_FILES, 't.jsonl': claudeTranscript(steps) });
    const { cost, resident } = box.json([
      'usage',
      't.jsonl',
      '--prices',
      'input=10,output=100,cache-read=1,cache-write=20',
    ]);
    const tokens = box.json(['--harness', 'claude']).totals.resident;
    expect(cost).toBe(1.4);
    expect(resident).toMatchObject([{ tokensPerRequest: tokens, tokens: 3 * tokens, cost: (22 * tokens) / 1e6 }]);
  });
});

describe('ctxtare usage', () => {
  test("finds this repository's transcripts and no others", () => {
    const box = sandbox();
    const slug = box.root.replace(/[^A-Za-z0-9]/g, '-');
    const claude = (id, cwd) => claudeTranscript([reply(1)], { id, cwd });
    const codex = fixtureText('codex/rollout.jsonl');
    box.write({
      [`~/.claude/projects/${slug}/a.jsonl`]: claude('root', box.root),
      [`~/.claude/projects/${slug}-src/b.jsonl`]: claude('below', `${box.root}/src`),
      [`~/.claude/projects/${slug}-old/c.jsonl`]: claude('neighbour', `${box.root}-old`),
      '~/.codex/sessions/2026/12/25/rollout-a.jsonl': codex.replaceAll('/work-dir/repo', box.root),
      '~/.codex/sessions/2026/12/25/rollout-b.jsonl': fixtureText('codex/family/resumed.jsonl'),
      '~/.gemini/projects.json': JSON.stringify({ projects: { [box.root]: 'ours', '/other': 'theirs' } }),
      '~/.gemini/tmp/ours/chats/session-a.jsonl': fixtureText('gemini/session.jsonl'),
      '~/.gemini/tmp/theirs/chats/session-b.jsonl': fixtureText('gemini/family/resumed.jsonl'),
    });
    expect(
      box
        .json(['usage'])
        .conversations.map(({ transcript }) => transcript)
        .sort(),
    ).toEqual([
      `~/.claude/projects/${slug}-src/b.jsonl`,
      `~/.claude/projects/${slug}/a.jsonl`,
      '~/.codex/sessions/2026/12/25/rollout-a.jsonl',
      '~/.gemini/tmp/ours/chats/session-a.jsonl',
    ]);
    const moved = { CLAUDE_CONFIG_DIR: box.base, CODEX_HOME: box.base, GEMINI_CLI_HOME: box.base };
    expect(box.run(['usage'], { env: moved })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('No conversation'),
    });
  });

  test('prints a report', () => {
    const usage = { input_tokens: 4, cache_read_input_tokens: 30_000, output_tokens: 120 };
    const steps = [read('a.ts', 'a'), read('a.ts', 'a'), shell('make', 'b c d')].map((step) => ({ ...step, usage }));
    const box = sandbox({ 't.jsonl': claudeTranscript(steps) });
    expect(
      box.run(['usage', 't.jsonl', '--window', '100000', '--prices', 'input=3,output=15']).stdout,
    ).toMatchSnapshot();
  });

  test('prints no conversation text unless asked, and then no secret or escape', () => {
    const steps = [{ user: `Deploy \x1b[2J gh${'p'}_${'q7Xk2'.repeat(8)}` }, shell('make private', 'RESULT')];
    const box = sandbox({ 't.jsonl': claudeTranscript(steps) });
    for (const format of [[], ['--json']]) {
      expect(box.run(['usage', 't.jsonl', ...format]).stdout).not.toMatch(/Deploy|private|RESULT/);
    }
    expect(box.run(['usage', 't.jsonl', '--show-text']).stdout).toMatch(
      /Deploy \\x1b\[2J \[masked GitHub token\][\s\S]*make private/,
    );
  });

  test('counts damaged lines, skips unknown records and reads the rest', () => {
    const lines = [
      '{"torn',
      claudeTranscript([reply(3)]),
      '{"type":"from-the-future"}',
      claudeTranscript([reply('many')], { id: 'two' }),
      `"${'x'.repeat(LONGEST_LINE)}"`,
      claudeTranscript([reply(4)], { id: 'three' }),
      '{"type":"assistant","message":{"id"',
    ];
    const box = sandbox({ 't.jsonl': lines.map((line) => line.trim()).join('\n') });
    const { status, stdout, stderr } = box.run(['usage', 't.jsonl', '--json']);
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ totals: { input: 7 }, damaged: [{ count: 4, lines: [1, 4, 5, 7] }] });
    expect(stderr).toContain(
      't.jsonl: skipped 4 damaged lines (1, 4, 5 and 7); on line 4, input_tokens is not a count',
    );
  });

  test.each(['claude/tools-skill-mcp.jsonl', 'codex/rollout.jsonl'])('names lone carriage returns in %s', (name) => {
    const box = sandbox({ 't.jsonl': fixtureText(name).replaceAll('\n', '\r') });
    const { status, stderr } = box.run(['usage', 't.jsonl']);
    expect(status).toBe(2);
    expect(stderr).toContain('the lines of t.jsonl end in a carriage return alone');
  });

  test('reports the other files when one cannot be read', () => {
    const { status, stdout, stderr } = sandbox().run(['usage', 'none.jsonl', fixture('codex/rollout.jsonl')]);
    expect(status).toBe(2);
    expect(stdout).toContain('24,960');
    expect(stderr).toContain('cannot read none.jsonl: no such file');
  });

  test.each([
    [['notes.txt'], 'notes.txt is not a transcript'],
    [['--since', '2026-02-30'], 'cannot read the time "2026-02-30"'],
    [['--since', 'lately'], 'cannot read the time'],
    [['--prices', 'input=3'], 'prices need input and output'],
    [['--prices', 'input=three'], 'cannot read the price "input=three"'],
  ])('refuses %j', (args, cause) => {
    const { status, stdout, stderr } = sandbox({ 'notes.txt': 'words\n' }).run(['usage', ...args]);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain(cause);
  });
});

test('the set of seen ids tells 200,000 similar ids apart as it grows', () => {
  const seen = new SeenSet();
  const ids = Array.from({ length: 200_000 }, (_, index) => `msg_${index}`);
  expect(ids.every((id) => seen.add(id))).toBe(true);
  expect(ids.some((id) => seen.add(id))).toBe(false);
});
