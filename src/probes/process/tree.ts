import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { errorCode } from '../../errors';

interface Process {
  id: number;
  parent: number;
  group: number;
}

/** The process has ended, or belongs to another user. */
const OUT_OF_REACH = new Set(['ENOENT', 'ESRCH', 'EACCES', 'EPERM']);

function unlessOutOfReach<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (OUT_OF_REACH.has(errorCode(error) ?? '')) return undefined;
    throw error;
  }
}

/** Lines of "id parent group". Linux containers often lack `ps`, so the kernel is asked there. */
function processTable(): string[] {
  if (process.platform !== 'linux') {
    const { stdout } = spawnSync('/bin/ps', ['-A', '-o', 'pid=,ppid=,pgid='], { encoding: 'utf8' });
    return stdout?.trim().split('\n') ?? [];
  }
  const ids = (unlessOutOfReach(() => readdirSync('/proc')) ?? []).filter((name) => /^\d+$/.test(name));
  return ids.flatMap((id) => {
    const stat = unlessOutOfReach(() => readFileSync(`/proc/${id}/stat`, 'utf8'));
    // The name in brackets may hold anything; a state letter follows it.
    return stat ? [`${id} ${stat.slice(stat.lastIndexOf(')') + 4)}`] : [];
  });
}

function listProcesses(): Process[] {
  return processTable().map((line) => {
    const [id, parent, group] = line.trim().split(/\s+/, 3);
    return { id: Number(id), parent: Number(parent), group: Number(group) };
  });
}

/** A program that leads its own process group, and all that it has started. */
export class ProcessTree {
  private readonly groups: Set<number>;

  constructor(private readonly leader: number) {
    this.groups = new Set([leader]);
  }

  /** Notes the descendants that have left for groups of their own: once their parent ends, nothing leads to them. */
  survey(): void {
    if (process.platform === 'win32') return;
    const processes = listProcesses();
    const groupOf = new Map(processes.map(({ id, group }) => [id, group]));
    const alive = new Set(groupOf.values());
    // The number of a group that has ended may be given to a stranger.
    for (const group of this.groups) if (alive.size > 0 && !alive.has(group)) this.groups.delete(group);
    for (let known = -1; known < this.groups.size; ) {
      known = this.groups.size;
      for (const { parent, group } of processes) {
        if (group > 1 && this.groups.has(groupOf.get(parent) ?? -1)) this.groups.add(group);
      }
    }
  }

  signal(signal: 'SIGTERM' | 'SIGKILL'): void {
    if (process.platform === 'win32') {
      spawnSync('taskkill', ['/pid', String(this.leader), '/t', '/f'], { windowsHide: true });
      return;
    }
    this.survey();
    for (const group of this.groups) unlessOutOfReach(() => process.kill(-group, signal));
  }
}
