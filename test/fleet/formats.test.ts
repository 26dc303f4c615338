import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SOUND_SKILL } from '../../rules/example-files';
import { PROJECT, writeTree } from '../support/sandbox';
import { claudeTranscript } from '../transcripts/support';
import { fleetOf, notes } from './support';

const SHOP = { 'CLAUDE.md': notes(3), '.claude/skills/release/SKILL.md': SOUND_SKILL };
const talk = (id, cwd, input) =>
  claudeTranscript([{ user: 'hello' }, { say: 'hi', usage: { input_tokens: input, output_tokens: 2 } }], { id, cwd });

test('the CSV has the columns of the table in the docs, and no cell is a formula', () => {
  const { stdout } = fleetOf({ '=SUM(1,"2");@x': SHOP }).run(['code', '--format', 'csv']);
  const [header, row] = stdout.split('\n');
  const table = /CREATE TABLE[^(]+\(([^;]+)\);/.exec(readFileSync(join(PROJECT, 'docs/fleet.md'), 'utf8'))[1];
  expect(header.split(',')).toEqual([...table.matchAll(/(?<=[\n,]) +([a-z_]+) [a-z]/g)].map(([, name]) => name));
  expect(row).toContain(`,"'=SUM(1,""2"");'@x",`);
  expect(row.replace(/"[^"]*"/g, '').split(',')).toHaveLength(header.split(',').length);
});

test('the page has each chart, and a name stays text there and on a terminal', () => {
  const fleet = fleetOf({ '<img src=x>\x1b[2J': SHOP }, { '~/.claude/CLAUDE.md': 'Answer briefly.\n' });
  fleet.record();
  const page = fleet.run(['code', '--format', 'html', '--history', fleet.history]).stdout;
  for (const part of ['class="track"', '<polyline', 'class="meter"', 'id="compliance"', '&lt;img src=x&gt;']) {
    expect(page).toContain(part);
  }
  expect(page).not.toMatch(/<img|id="usage"|NaN|undefined/);
  expect(page + fleet.run().stdout).not.toContain('\x1b');
});

test('each given transcript counts once, for the repository that it ran in', () => {
  const fleet = fleetOf({ shop: SHOP, 'shop-web': { 'CLAUDE.md': notes(1) } });
  const { base } = fleet.box;
  writeTree(base, {
    'talks/a.jsonl': talk('a', join(base, 'code/shop/api'), 9000),
    'talks/b.jsonl': talk('b', '/elsewhere', 70),
  });
  const args = ['code', '--transcripts', 'talks', '--transcripts', 'talks/a.jsonl'];
  const { repos, usageElsewhere } = fleet.json(args);
  expect(repos.map(({ usage }) => usage?.totals.input)).toEqual([9000, undefined]);
  expect(repos[0].usage).toMatchObject({ residentTokens: repos[0].resident, neverUsed: [{ name: 'release' }] });
  expect(usageElsewhere.totals.input).toBe(70);
  expect(fleet.run([...args, '--format', 'html']).stdout).toMatch(/id="usage".*9,000.*skill release/s);
  expect(fleet.json(['code', '--transcripts', 'gone.jsonl'])).toMatchObject({
    status: 2,
    errors: [{ path: 'transcripts' }],
  });
});

test("--usage finds each repository's own transcripts", () => {
  const fleet = fleetOf({ shop: SHOP, 'shop-web': { 'CLAUDE.md': notes(1) } });
  for (const [name, input] of [
    ['shop', 500],
    ['shop-web', 30],
  ]) {
    const folder = join(fleet.box.base, 'code', name);
    fleet.box.write({
      [`~/.claude/projects/${folder.replace(/[^a-z\d]/gi, '-')}/${name}.jsonl`]: talk(name, folder, input),
    });
  }
  expect(fleet.json(['code', '--usage']).repos.map(({ usage }) => usage.totals.input)).toEqual([500, 30]);
});

test.each([
  [[], 'missing required argument'],
  [['code', '--history', 'h', '--output', './h'], 'would overwrite the history'],
  [['code', '--history', 'code'], 'it is a folder'],
  [['code', '--harness', 'clod'], 'unknown harness'],
  [['code', '--since', '7d'], 'need --usage or --transcripts'],
  [['code', '--json', '--format', 'csv'], 'one format'],
])('refuses %j', (args, message) => {
  expect(fleetOf({ shop: SHOP }).run(args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
