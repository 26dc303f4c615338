import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { afterAll, expect } from 'vitest';
import { programOf } from '../../calibration/record/install';
import { isIsolated } from '../../calibration/record/isolation';
import { withMockModel } from '../../src/probes/agents/mock';
import { commandLine } from '../../src/probes/describe';
import { withThrowAwayFolder } from '../../src/probes/sandbox/lend-folder';
import { ThrowAwayFolder } from '../../src/probes/sandbox/throw-away-folder';
import { CLI } from '../support/sandbox';

if (!isIsolated()) throw new Error('Real agents run only in a loopback-only namespace: use `npm run test:agents`.');

const cache = new ThrowAwayFolder();
afterAll(() => cache.dispose());

/** The installed copy of an agent, as `captureRequest` takes it. */
export function installation(id) {
  return { program: programOf(process.env.CTXTARE_AGENTS, id), cache: cache.path };
}

const WRITING_TOOL = /^(?:bash|edit|write|create|apply_patch|notebookedit|write_file|replace|run_shell_command)$/i;

export function expectNoWayToWrite(agent, { text, tools }) {
  // Codex keeps its tools, and confines them.
  if (agent.id === 'codex') expect(text).toContain('read-only');
  else expect(tools.map(({ name }) => name).filter((name) => WRITING_TOOL.test(name))).toEqual([]);
}

/** Runs ctxtare in a sandbox, with `--program` set to an agent whose model gives `answer(request)`. */
export function runWithMock(agent, box, args, answer) {
  return withThrowAwayFolder((sandbox) =>
    withMockModel(agent.api, answer, (url) => {
      const { program, cache } = installation(agent.id);
      const home = sandbox.makeFolder('home');
      const mock = agent.againstMock({ sandbox, home, url, trusted: false });
      // The wrapper stands for the user's own choice of provider.
      const script = `#!/bin/sh\nexec ${commandLine([program])} "$@" ${commandLine(mock.args)}\n`;
      const env = { ...box.env, HOME: home, XDG_CACHE_HOME: cache, ...mock.env };
      const words = [CLI, ...args, '--program', sandbox.write('agent', script, 0o755)];
      return new Promise((resolve) => {
        execFile(process.execPath, words, { cwd: box.root, env }, (error, stdout, stderr) =>
          resolve({ status: error?.code ?? 0, stdout, stderr, savedTrust: existsSync(`${home}/.codex/config.toml`) }),
        );
      });
    }),
  );
}
