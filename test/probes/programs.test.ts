import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeHook, describeServer } from '../../src/probes/describe';
import { probeHook } from '../../src/probes/hook';
import { probeServer } from '../../src/probes/mcp';
import { skipOnWindows } from '../support/platform';
import { PROJECT, sandbox } from '../support/sandbox';
import { eventually, httpServer, idsIn, isRunning, OPTIONS, scripted, stdioServer } from './support';

skipOnWindows('it needs process groups and signals');

const hook = (command, env = {}) => ({
  event: 'SessionStart',
  declaredIn: 'settings.json',
  command,
  cwd: __dirname,
  env,
  input: '{"source":"startup"}',
});
const nodeArgs = (script) => ['--import', 'tsx', '-e', script];

describe('hooks', () => {
  test('get their input, folder and variables, and keep their exit code', async () => {
    const result = await probeHook(
      hook('cat; echo " $A $MY_TOKEN"; ls support.ts; exit 2', { A: 'a', MY_TOKEN: 'plum-jam' }),
      OPTIONS,
    );
    expect(result).toEqual({ ok: true, exitCode: 2, stdout: '{"source":"startup"} a ***\nsupport.ts\n' });
  });

  test.each([
    ['sleep 100', 'the hook timed out after 0.3 s', 300],
    ['yes', 'the hook flooded', 60_000],
    ['kill -9 $$', 'the hook was ended by SIGKILL', 60_000],
    ['./absent', 'the hook exited with code 127: ', 60_000],
  ])('`%s` is unmeasured', async (command, reason, timeoutMs) => {
    const result = await probeHook(hook(command), { ...OPTIONS, timeoutMs });
    expect(result).toEqual({ ok: false, reason: expect.stringContaining(reason) });
  });

  test('leave nothing in the background', async () => {
    const { stdout } = await probeHook(hook('sleep 100 & echo $!'), OPTIONS);
    expect(stdout).toMatch(/^\d+\n$/);
    await eventually(() => expect(isRunning(stdout.trim())).toBe(false));
  });
});

describe("a server's process tree", () => {
  function stubborn(body) {
    const file = join(sandbox().base, 'ids');
    const prelude = `process.on('SIGTERM', () => {}); setTimeout(() => {}, 100_000);
      const start = (detached) => require('child_process').spawn('sleep', ['100'], { detached }).pid;
      require('fs').writeFileSync(${JSON.stringify(file)}, [process.pid, start(false), start(true)].join(' ') + '\\n');`;
    return { file, server: scripted(body, {}, prelude) };
  }

  test('ends after the measurement, a child in a group of its own included', async () => {
    const { file, server } = stubborn("return method === 'initialize' ? hello : { tools: [] };");
    expect((await probeServer(server, OPTIONS)).ok).toBe(true);
    const ids = await idsIn(file);
    await eventually(() => expect(ids.filter(isRunning)).toEqual([]));
  });

  test.each(['SIGINT', 'SIGTERM'])('ends on %s', async (signal) => {
    const { file, server } = stubborn('');
    const script = `require('./src/probes/mcp').probeServer(...${JSON.stringify([server, OPTIONS])})`;
    const prober = spawn(process.execPath, nodeArgs(script), { cwd: PROJECT });
    const ids = await idsIn(file);
    expect(ids.filter(isRunning)).toHaveLength(3);
    prober.kill(signal);
    expect(await once(prober, 'exit')).toEqual([null, signal]);
    await eventually(() => expect(ids.filter(isRunning)).toEqual([]));
  });
});

test.each([
  [
    stdioServer(
      ['-y', 'a b', '--api-key', 'plum', '--db=pg://me:fig@db/x', "it's-mine"],
      { command: 'npx', env: { A: 'pear' } },
      ["it's-mine"],
    ),
    "npx -y 'a b' --api-key *** --db=pg://***:***@db/x *** [env: A]",
  ],
  [
    stdioServer(['--header', 'Authorization: Bearer plum'], { command: 'remote' }),
    "remote --header 'Authorization: Bearer ***'",
  ],
  [
    httpServer('https://example.com/s/quince/mcp?k=fig', { Authorization: 'Bearer plum' }, ['quince']),
    'POST https://example.com/s/***/mcp?k=*** [headers: Authorization]',
  ],
])('describes a server without its secrets: %#', (server, line) => {
  expect(describeServer(server)).toBe(`docs (.mcp.json): ${line}`);
});

test('describes a hook on one line, and hides nothing that runs', () => {
  expect(describeHook(hook('API_TOKEN=plum ./start\nKEY="$(./fetch)" ./next'))).toBe(
    'SessionStart hook (settings.json): API_TOKEN=*** ./start\\nKEY="$(./fetch)" ./next',
  );
});

test.each([
  [{ yes: true, isTTY: false, input: '' }, 'agreed'],
  [{ yes: false, isTTY: false, input: 'y\n' }, 'pass --yes'],
  [{ yes: false, isTTY: true, input: 'y\n' }, 'agreed'],
  [{ yes: false, isTTY: true, input: '\n' }, 'declined'],
  [{ yes: false, isTTY: true, input: '' }, 'declined'],
])('consent with %o: %s', ({ yes, isTTY, input }, outcome) => {
  const script = `process.stdin.isTTY = process.stderr.isTTY = ${isTTY};
    require('./src/cli/consent').confirm('will run:', ['a\\x1b[2Kb'], ${yes}).then(() => 'agreed', String).then(console.log)`;
  const { stdout, stderr } = spawnSync(process.execPath, nodeArgs(script), { cwd: PROJECT, input, encoding: 'utf8' });
  expect(stderr).toContain('ctxtare: will run:\n  a\\x1b[2Kb\n');
  expect(stdout).toContain(outcome);
});
