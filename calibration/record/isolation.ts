import { spawnSync } from 'node:child_process';
import { networkInterfaces, tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { describeError, InputError } from '../../src/errors';

const PATH = [dirname(process.execPath), '/usr/bin', '/bin', '/usr/sbin', '/sbin'].join(':');
const MARK = 'CTXTARE_ISOLATED';

/** Whether `runIsolated` started this process, or its parent, and loopback really is its only network. */
export function isIsolated(): boolean {
  return process.env[MARK] === '1' && Object.keys(networkInterfaces()).every((name) => name === 'lo');
}

/** Runs Node with an empty environment in a network namespace that has only loopback. Gives its exit code. */
export function runIsolated(args: string[], env: Record<string, string> = {}): number {
  if (process.env[MARK]) throw new InputError('the network namespace has more than loopback');
  const namespaces = process.getuid?.() === 0 ? ['--net'] : ['--map-root-user', '--net'];
  const script = 'ip link set lo up && exec "$@"';
  const { status, error } = spawnSync('unshare', [...namespaces, 'sh', '-c', script, 'sh', process.execPath, ...args], {
    stdio: 'inherit',
    env: { PATH, TMPDIR: tmpdir(), [MARK]: '1', ...env },
  });
  if (error) throw new InputError(`real agents run only on Linux, with unshare and ip: ${describeError(error)}`);
  return status ?? 1;
}
