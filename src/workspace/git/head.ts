import { disk } from '../file-system';
import { childOf, join, resolveFrom } from '../paths';
import { Workspace } from '../workspace';
import { resolveRevision } from './revision';

export interface GitHead {
  /** Null outside git, and before the first commit. */
  commit: string | null;
  /** The URL of `origin` as it is configured, with any credential. */
  origin: string | null;
}

const OBJECT_NAME = /^[0-9a-f]{40}(?:[0-9a-f]{24})?$/;
const MOST_SYMBOLIC_STEPS = 5;

function originIn(config: string): string | null {
  let isOrigin = false;
  for (const line of config.split('\n').map((own) => own.trim())) {
    if (line.startsWith('[')) isOrigin = /^\[remote\s+"origin"\]/i.test(line);
    const url = isOrigin && /^url\s*=\s*"?([^\s"]+)/i.exec(line)?.[1];
    if (url) return url;
  }
  return null;
}

/** Read from git's own files, since a process for each repository would cost more than its audit. */
export function readGitHead(root: string): GitHead {
  // A worktree keeps these files outside itself, so this reader has no boundary.
  const reader = new Workspace({ root, user: { home: root, env: {} }, fileSystem: disk });
  const textOf = (path: string) => (reader.isFile(path) ? (reader.read(path)?.text.trim() ?? '') : '');
  const own = resolveFrom(root, /^gitdir: (.+)/.exec(textOf(childOf(root, '.git')))?.[1] ?? '.git');
  const common = resolveFrom(own, textOf(childOf(own, 'commondir')) || '.');
  const packed = (name: string) =>
    textOf(childOf(common, 'packed-refs'))
      .split('\n')
      .find((line) => line.trimEnd().endsWith(` ${name}`))
      ?.split(' ')[0];

  let value = textOf(childOf(own, 'HEAD'));
  for (let step = 0; step < MOST_SYMBOLIC_STEPS && value.startsWith('ref: refs/'); step++) {
    const name = value.slice('ref: '.length);
    value = textOf(join(common, name)) || (packed(name) ?? '');
  }
  const onlyGitKnows = reader.exists(childOf(common, 'reftable')) || reader.gaps.length > 0;
  const commit = OBJECT_NAME.test(value) ? value : onlyGitKnows ? resolveRevision(root, 'HEAD') : undefined;
  return { commit: commit ?? null, origin: originIn(textOf(childOf(common, 'config'))) };
}
