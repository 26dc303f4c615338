const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const pending = new Set<() => void>();

function cleanUp(): void {
  // Last in, first out: a program ends before the folder that it runs in is removed.
  const tasks = [...pending].reverse();
  pending.clear();
  listen('off');
  for (const task of tasks) task();
}

function onSignal(signal: NodeJS.Signals): void {
  cleanUp();
  // With no listener left, the signal ends this process the way that the caller's shell expects.
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}

function listen(action: 'on' | 'off'): void {
  process[action]('exit', cleanUp);
  for (const signal of SIGNALS) process[action](signal, onSignal);
}

/** Runs `task` if this process exits or is interrupted. The function returned withdraws it. */
export function beforeExit(task: () => void): () => void {
  if (pending.size === 0) listen('on');
  pending.add(task);
  return () => {
    if (pending.delete(task) && pending.size === 0) listen('off');
  };
}
