import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { skipOnWindows } from '../support/platform';
import { INSTRUCTIONS, probeText, project } from './support';

skipOnWindows('the runners are scripts for a POSIX shell');

const RELEASES = ['AGENTS.md#Releases'];

describe('verdicts', () => {
  test('a load-bearing section is a signal', () => {
    const { status, stdout, stderr } = project().ablate([...RELEASES, '--repeat', '3', '--jobs', '2']);
    expect(status).toBe(1);
    expect(stderr).toContain('will make 6 calls');
    expect(stderr).toContain('6 of 6 calls done');
    expect(stdout).toMatchInlineSnapshot(`
      "AGENTS.md#Releases, asked through cat AGENTS.md (6 calls)

      probe    with         without      drop  spread  severity  verdict
      release  2/2 (2 2 2)  0/2 (0 0 0)     2  2 to 2  HIGH      signal

      release: the mean drop is over one marker and it loses all its markers
        missed only without the target: "MAKE GLAZE" and "ember-line"

      signal: the answers depend on what was cut.
      "
    `);
  });

  test('an idle section is safe, and the prompt comes on stdin', () => {
    const { status, stdout } = project().ablate(
      ['AGENTS.md#manners', '--json'],
      'grep -q "How do I release?" && cat AGENTS.md',
    );
    expect([status, JSON.parse(stdout).verdict]).toEqual([0, 'safe']);
  });

  test.each([
    ['grep glaze AGENTS.md || { echo "bad $MY_KEY" >&2; exit 3; }', 'the runner exited with code 3: bad ***', '60'],
    ['grep glaze AGENTS.md || sleep 100', 'the runner timed out after 3 s', '3'],
  ])('a failed run is no zero: %s', (runner, reason, timeout) => {
    const env = { MY_KEY: 'plum-jam' };
    const { status, stdout } = project().ablate([...RELEASES, '--json', '--timeout', timeout], runner, { env });
    expect(status).toBe(2);
    expect(JSON.parse(stdout)).toMatchObject({
      verdict: 'inconclusive',
      probes: [{ drop: null, with: { hits: [2] }, without: { hits: [null], failures: [reason] } }],
    });
  });

  test('the default runner is the agent that the repository shows, and a missing program is a failure', () => {
    const box = project();
    const args = ['ablate', ...RELEASES, '--probes', 'probes', '--repeat', '1', '--program', './absent', '--yes'];
    expect(box.json(args)).toMatchObject({ runner: 'codex', verdict: 'inconclusive', calls: { failed: 2 } });
  });

  test('nothing runs without consent', () => {
    const box = project();
    const trace = join(box.base, 'trace');
    const { status, stderr } = box.run(['ablate', ...RELEASES, '--probes', 'probes', '--runner', `touch ${trace}`]);
    expect([status, existsSync(trace)]).toEqual([2, false]);
    expect(stderr).toMatch(/will make 6 calls.*\n {2}touch .*\n.*--yes/);
  });
});

describe('targets', () => {
  test('a section goes with its subsections, and every other byte stays', () => {
    const box = project({
      'C#.md': Buffer.from('caf\xe9\r\n# C# tips\r\n```\r\n# no\r\n```\r\n## Sub\r\n# Next\r\n\xe9', 'latin1'),
    });
    expect(box.seenBy(['C#.md#C# tips'], "cat 'C#.md'")[1]).toBe('caf\xe9\r\n# Next\r\n\xe9');
  });

  test('a folder, from the subfolder that the runner starts in', () => {
    const box = project({ 'app/skills/a/SKILL.md': 'a', 'app/skills/ab/SKILL.md': 'b' });
    const seen = box.seenBy(['skills/a', '--probes', '../probes'], 'ls skills', { cwd: 'app' });
    expect(seen).toEqual(['a\nab\n', 'ab\n']);
  });

  test('a target in another repository is tried there', () => {
    const args = ['repo/AGENTS.md#Releases', '--probes', 'repo/probes'];
    expect(project().report(args, undefined, { cwd: '..' })).toMatchObject({ target: RELEASES[0], verdict: 'signal' });
  });

  test('a patch from git, with an edit, a rename, a new file and a deletion', () => {
    const long = 'one\ntwo\nthree\nfour\n';
    const box = project({ 'old é.md': long, 'gone.md': 'x', 'same.md': 'kept' });
    box.git('add', '.');
    box.git('commit', '-qm', 'start');
    box.git('mv', 'old é.md', 'new é.md');
    box.git('mv', 'same.md', 'moved.md');
    box.git('rm', '-q', 'gone.md');
    box.write({
      'AGENTS.md': '# Kiln é\n',
      'new é.md': `${long}five\n`,
      'docs/release.md': 'no newline',
      'empty.md': '',
    });
    box.git('add', '.');
    const patch = box.git('diff', '--cached', '-M');
    const listing = 'git ls-files -s | grep -v probes/';
    const expected = box.spawn('sh', ['-c', listing]).stdout;
    box.git('reset', '-q', '--hard');
    box.write({ 'fix.patch': patch });
    expect(box.seenBy(['--patch', 'fix.patch'], listing)[1]).toBe(expected);
  });

  const patchOf = (from, to, hunk) => ({ 'x.patch': `--- ${from}\n+++ ${to}\n${hunk}\n` });
  const PATCH = ['--patch', 'x.patch'];
  test.each([
    [['AGENTS.md'], {}, 'meaningless'],
    [['AGENTS.md#Kiln'], {}, 'meaningless'],
    [['docs/real.md'], { 'docs/real.md': 'x', 'CLAUDE.md': { link: 'docs/real.md' } }, 'meaningless'],
    [PATCH, { 'AGENTS.md': 'x\n', ...patchOf('a/AGENTS.md', '/dev/null', '@@ -1 +0,0 @@\n-x') }, 'meaningless'],
    [['AGENTS.md#Absent'], {}, 'no heading "Absent"; it has "Kiln", "Releases"'],
    [['a.md#Same'], { 'a.md': '# Same\n# Same\n' }, '"a.md:1-1" and "a.md:2-2"'],
    [['absent.md#X'], {}, 'cannot read absent.md'],
    [['../home/a.md'], { '~/a.md': 'x' }, 'outside the repository'],
    [['probes/release.md'], {}, 'changes nothing'],
    [[], {}, 'name one thing to cut'],
    [PATCH, { 'x.patch': 'hello' }, 'holds no change'],
    [PATCH, patchOf('a/AGENTS.md', 'b/AGENTS.md', '@@ -1 +1 @@\n-other\n+x'), 'AGENTS.md does not hold the lines'],
    [PATCH, patchOf('/dev/null', 'b/../x.md', '@@ -0,0 +1 @@\n+x'), 'outside the working tree'],
    [PATCH, patchOf('/dev/null', 'b/AGENTS.md/x', '@@ -0,0 +1 @@\n+x'), 'exists already'],
  ])('refuses %j (%#)', (args, files, message) => {
    const { status, stderr } = project(files).ablate(args);
    expect(status).toBe(2);
    expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(message)]);
  });
});

describe('probes', () => {
  test.each([
    ['How?', 'has no front matter'],
    [probeText([]), 'has no `markers`'],
    [probeText(['']), 'empty or not text'],
    [probeText(['a'], 'version: 2\n'), 'reads version 1'],
    [probeText(['a'], 'targte: x\n'), 'unknown key `targte`'],
    [probeText(['a'], 'name: again\n'), 'YAML error on line 4'],
    ['---\nmarkers: [a]\n---\n', 'has no prompt'],
    [probeText(['a'], 'target: AGENTS.md#Manners\n'), 'no probe is for AGENTS.md#Releases'],
  ])('refuses %j', (text, message) => {
    const { status, stderr } = project({ 'probes/release.md': text }).ablate(RELEASES);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  test('run when their target overlaps the cut, and keep numbers as written', () => {
    const box = project({
      'probes/README.md': 'About these probes.',
      'probes/tags.md': '---\ntarget: AGENTS.md#Tags\nmarkers: [3.10]\n---\nWhich tags?',
      'probes/manners.md': '---\ntarget: AGENTS.md#Manners\nmarkers: kind\n---\nHow?',
    });
    expect(box.report(RELEASES).probes).toMatchObject([{ name: 'release' }, { name: 'tags', markers: ['3.10'] }]);
  });

  test('--init drafts probes that run, from terms found nowhere else, and overwrites nothing', () => {
    const box = project({ 'README.md': 'We work on ember-line.', 'probes/release.md': '' });
    const init = () => box.run(['ablate', ...RELEASES, '--probes', 'drafts', '--init']);
    expect(init().stdout).toBe('drafts/releases.md\ndrafts/tags.md\n');
    expect(box.report([...RELEASES, '--probes', 'drafts'])).toMatchObject({
      verdict: 'signal',
      probes: [{ markers: ['make glaze'] }, { markers: ['KLN_V'] }],
    });
    box.write({ 'drafts/tags.md': 'mine' });
    expect(init().stderr).toContain('kept drafts/tags.md');
    expect(readFileSync(join(box.root, 'drafts/tags.md'), 'utf8')).toBe('mine');
  });
});

describe('--baseline', () => {
  const BASELINE = ['--baseline', 'kept'];
  test('reuses answers, for any target, until the tree, the probe or the runner changes', () => {
    const box = project();
    const reused = (args = RELEASES, runner = undefined) => box.report([...args, ...BASELINE], runner).calls.reused;
    expect(reused()).toBe(0);
    expect(box.report(['AGENTS.md#Manners', '--repeat', '2', ...BASELINE])).toMatchObject({
      verdict: 'safe',
      calls: { made: 3, reused: 1 },
    });
    box.write({ 'AGENTS.md': `${INSTRUCTIONS}More.\n` });
    expect([reused(), reused()]).toEqual([0, 1]);
    box.write({ 'probes/release.md': probeText(['glaze']) });
    expect([reused(), reused()]).toEqual([0, 1]);
    expect([reused(RELEASES, 'false'), reused(RELEASES, 'false')]).toEqual([0, 0]);
  });

  test.each([
    ['{"version":2}', 'reads version 1'],
    ['{"mine":', 'is not a baseline'],
  ])('leaves %s alone', (text, message) => {
    const box = project({ 'kept/answers.json': text });
    expect(box.ablate([...RELEASES, ...BASELINE]).stderr).toContain(message);
    expect(readFileSync(join(box.root, 'kept/answers.json'), 'utf8')).toBe(text);
  });
});
