import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync, renameSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../support/sandbox';
import { fleetOf, notes } from './support';

const ONE = { shop: { 'CLAUDE.md': notes(40) } };
const MANY = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`r${index}`, { 'CLAUDE.md': notes(2) }]));
const origin = (url) => ({ '.git/config': `[remote "origin"]\n\turl = ${url}\n` });

function start({ box, history }) {
  return spawn(process.execPath, [CLI, 'fleet', 'code', '--history', history], {
    cwd: box.base,
    env: box.env,
    stdio: 'ignore',
  });
}

test('appends a versioned line, and flags growth of more than 10% once', () => {
  const fleet = fleetOf(ONE);
  expect(fleet.record()).toMatchObject({ status: 0, repos: [{ growth: null }] });
  const [line] = fleet.lines();
  expect(line).toMatchObject({ version: 1, harness: 'claude', tokenizer: 'claude', commit: null, compliance: 100 });
  expect(Date.parse(line.time)).not.toBeNaN();
  const least = Math.ceil((line.resident * 10) / 11);
  for (const [resident, status] of [
    [least, 0],
    [least - 1, 1],
    [0, 1],
  ]) {
    appendFileSync(fleet.history, `${JSON.stringify({ ...line, resident })}\n`);
    expect(fleet.record()).toMatchObject({
      status,
      repos: [{ growth: { before: resident, overLimit: status === 1 } }],
    });
  }
  expect(fleet.record().status).toBe(0);
});

test('compares only with a line of the same harness, tokenizer and files', () => {
  const fleet = fleetOf(ONE);
  const { resident } = fleet.record().repos[0];
  for (const flags of [['--tokenizer', 'o200k'], ['--harness', 'copilot'], ['--no-global']]) {
    expect(fleet.record(...flags).repos[0].growth).toBeNull();
  }
  expect(fleet.record().repos[0]).toMatchObject({ growth: { tokens: 0 }, trend: [{ resident }] });
});

test('flags a new hard-coded fact, but not an old one that moved', () => {
  const fleet = fleetOf({ shop: { 'CLAUDE.md': `Use port 7001.\n${notes(40)}` } });
  expect(fleet.record().status).toBe(0);
  fleet.write('shop', { 'CLAUDE.md': `Use port 7002.\n${notes(40)}`, 'db/CLAUDE.md': 'Use port 7001.\n' });
  expect(fleet.record()).toMatchObject({ status: 1, repos: [{ newFacts: [{ what: 'port 7002', line: 1 }] }] });
  expect(fleet.record().status).toBe(0);
});

test('knows a repository from any working folder and after a move, and keeps namesakes and clones apart', () => {
  const remote = origin('https://forge.test/till/api.git');
  const fleet = fleetOf({
    'a/api': { 'CLAUDE.md': notes(5), ...remote },
    'b/api': { 'CLAUDE.md': notes(50), ...remote },
  });
  fleet.json(['code/a/api', '--history', fleet.history]);
  const from = (cwd) => fleet.json(['.', '--history', fleet.history], { cwd: join(fleet.box.base, cwd) }).repos[0];
  expect(from('code/b/api').growth).toBeNull();
  expect(from('code/a').growth.tokens).toBe(0);
  renameSync(join(fleet.box.base, 'code/a'), join(fleet.box.base, 'code/c'));
  expect(from('code/c').growth.tokens).toBe(0);
  fleet.write('c/api', origin('https://forge.test/till/other.git'));
  expect(from('code/c').growth).toBeNull();
});

test('keeps credentials and declared values out of the history and the reports', () => {
  const fleet = fleetOf({
    shop: {
      'CLAUDE.md':
        'Use postgres://app:plumtree@pg.till.io/shop, https://api.till.io/hook/plumtree and the word plumtree2.\n',
      'ctxtare.config.json': '{"facts": [{"name": "door code", "values": ["plumtree2"]}]}',
      ...origin('https://kim:plumtree@forge.test/till/shop.git'),
    },
  });
  const report = fleet.record();
  expect(fleet.lines()[0].facts).toHaveLength(3);
  expect(JSON.stringify([report, fleet.lines()])).not.toContain('plumtree');
});

test.each([5, 120])('reports a line torn after %i bytes, reads the rest and starts a new line', (length) => {
  const fleet = fleetOf(ONE);
  fleet.record();
  const whole = readFileSync(fleet.history, 'utf8');
  appendFileSync(fleet.history, whole.slice(0, length));
  const { stderr, status, repos } = fleet.record();
  expect(stderr).toContain('skipped 1 torn or damaged line (line 2)');
  expect([status, repos[0].growth.tokens]).toEqual([0, 0]);
  const [first, , third] = readFileSync(fleet.history, 'utf8').split('\n');
  expect([`${first}\n`, JSON.parse(third).name]).toEqual([whole, 'shop']);
});

test.each([
  ['{"format":"ctxtare-fleet-history","version":2}\n', 'has version 2, and this ctxtare reads up to version 1'],
  ['# Notes\n', 'is not a history'],
  ['{"name":"shop"}\n', 'is not a history'],
])('leaves %j as it is', (content, message) => {
  const fleet = fleetOf(ONE);
  writeFileSync(fleet.history, content);
  expect(fleet.run(['code', '--history', fleet.history])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
  expect(readFileSync(fleet.history, 'utf8')).toBe(content);
});

test('runs at the same time lose and mix no line', async () => {
  const fleet = fleetOf(MANY);
  const exits = await Promise.all(Array.from({ length: 5 }, () => once(start(fleet), 'exit')));
  expect(exits.map(([code]) => code)).toEqual([0, 0, 0, 0, 0]);
  expect(fleet.lines()).toHaveLength(150);
});

test('a run that is killed, early or as it writes, leaves what was there and blocks no later run', async () => {
  const fleet = fleetOf(MANY);
  fleet.record();
  for (const delay of [50, 300, 60_000, 60_000]) {
    const before = readFileSync(fleet.history, 'utf8');
    const child = start(fleet);
    const kill = () => child.kill('SIGKILL');
    const [timer, watcher] = [setTimeout(kill, delay), watch(fleet.history, kill)];
    await once(child, 'exit');
    clearTimeout(timer);
    watcher.close();
    expect(readFileSync(fleet.history, 'utf8').startsWith(before)).toBe(true);
  }
  const { status, repos } = fleet.record();
  expect([status, repos.filter(({ growth }) => growth.tokens === 0).length]).toEqual([0, 30]);
});
