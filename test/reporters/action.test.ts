import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { skipOnWindows } from '../support/platform';
import { PROJECT, sandbox } from '../support/sandbox';
import { commit, DEMO } from './support';

const action = parse(readFileSync(join(PROJECT, 'action.yml'), 'utf8'));
const step = action.runs.steps.find(({ id }) => id === 'audit');

/** Runs the audit step as the runner would. */
function runStep(box, { inputs = {}, base = '', cwd, env } = {}) {
  const value = (expression) => {
    const name = /inputs\.([\w-]+)/.exec(expression)?.[1];
    return name ? (inputs[name] ?? action.inputs[name].default) : base;
  };
  const files = { GITHUB_OUTPUT: join(box.base, 'output'), GITHUB_STEP_SUMMARY: join(box.base, 'summary') };
  for (const path of Object.values(files)) rmSync(path, { force: true });
  const result = box.spawn('bash', ['-eo', 'pipefail', '-c', step.run], {
    cwd,
    env: {
      ...Object.fromEntries(Object.entries(step.env).map(([name, expression]) => [name, value(expression)])),
      ...files,
      GITHUB_ACTION_PATH: PROJECT,
      GITHUB_EVENT_NAME: base ? 'pull_request' : 'push',
      GITHUB_SHA: '',
      RUNNER_TEMP: box.base,
      ...env,
    },
  });
  const [output, summary] = Object.values(files).map((path) => (existsSync(path) ? readFileSync(path, 'utf8') : ''));
  return { ...result, output, summary };
}

/** Merges a change into a main that has since gained a fault of its own, and runs the step on a shallow clone. */
function pullRequest(change, inputs) {
  const box = sandbox(DEMO);
  const base = commit(box);
  box.git('switch', '--quiet', '--create', 'topic');
  box.write(change);
  commit(box);
  box.git('switch', '--quiet', 'main');
  box.write({ '.claude/skills/loose.md': DEMO['.claude/skills/release.md'] });
  commit(box);
  box.git('switch', '--quiet', '--create', 'merge');
  box.git('merge', '--quiet', '--no-edit', 'topic');
  box.git('clone', '--quiet', '--depth=1', pathToFileURL(box.root).href, '../clone');
  return runStep(box, { inputs, base, cwd: '../clone', env: { GITHUB_SHA: box.git('rev-parse', 'HEAD').trim() } });
}

test('no expression is put into a script', () => {
  for (const { run } of action.runs.steps) expect(run).not.toContain('${{');
});

describe('the audit step', () => {
  skipOnWindows('it needs Bash');
  const withImport = { 'CLAUDE.md': `${DEMO['CLAUDE.md']}\n@docs/returns.md\n` };
  const mended = { ...withImport, 'docs/returns.md': 'Opened tea cannot be returned.\n' };

  test("fails on a new broken import, and not on the base's faults", () => {
    const { status, stdout, summary, output } = pullRequest(withImport);
    expect(status).toBe(1);
    expect(stdout.match(/^::(?:error|warning) [^,]*/gm)).toEqual(['::error file=CLAUDE.md']);
    expect(summary).toContain('docs/returns.md');
    expect(output).toMatch(/^report=.*report\.md\nexit-code=1\n$/);
  });

  test('passes once it is mended, unless it grows too much', () => {
    expect(pullRequest(mended)).toMatchObject({ status: 0, summary: expect.stringContaining('more tokens') });
    expect(pullRequest(mended, { 'max-growth': '1' }).status).toBe(1);
  });

  test('counts every finding outside a pull request', () => {
    const box = sandbox(DEMO);
    expect(runStep(box, { inputs: { 'max-growth': '5%' } }).status).toBe(1);
    expect(runStep(box, { inputs: { 'fail-on': 'never' } }).status).toBe(0);
    expect(runStep(box, { inputs: { budget: '10' } }).status).toBe(3);
    expect(runStep(box, { inputs: { args: '--registry\n--exclude=a b\n' } }).summary).toContain('2 skills');
  });

  test('takes an input as text, and prints notes with commands stopped', () => {
    const box = sandbox(DEMO);
    const { status, stdout } = runStep(box, { inputs: { path: '$(touch made)' } });
    expect(status).toBe(2);
    expect(stdout).toMatch(/^::stop-commands::(\S+)\nctxtare: [^\n]*\$\(touch made\)[^\n]*\n::\1::\n::error/);
    expect(existsSync(join(box.root, 'made'))).toBe(false);
  });

  test('fails when the base cannot be fetched', () => {
    const box = sandbox(DEMO);
    commit(box);
    expect(runStep(box, { base: '1'.repeat(40) })).toMatchObject({ status: 2, output: 'exit-code=2\n' });
  });
});
