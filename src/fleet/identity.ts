import { cached, groupBy } from '../text/collections';
import { maskSecrets } from '../text/secrets';
import { readGitHead } from '../workspace/git/head';
import { openWorkspace } from '../workspace/open';
import { relative } from '../workspace/paths';

/** What a repository is known by from one run to the next. */
export interface Identity {
  /** Absolute, without links. */
  folder: string;
  /** Its origin as host/owner/name, and after `#` a folder within the repository; null without an origin. */
  remote: string | null;
}

/** The same for the HTTPS and the SSH address, and without the user, password and query, where credentials go. */
export function remoteName(url: string): string | null {
  const withoutUser = url.slice(url.lastIndexOf('@') + 1).replace(/^[a-z][a-z\d+]*:\/\//i, '');
  const [, host, path] = /^([\w-][\w.-]+)(?::\d+(?=\/))?[:/]\/?([^?#]+)/.exec(withoutUser) ?? [];
  if (!host || !path || !url.includes(':')) return null;
  return maskSecrets(`${host.toLowerCase()}/${path.replace(/(?:\.git)?\/?$/, '')}`);
}

export function identify(root: string, folder: string): Identity & { commit: string | null } {
  const { commit, origin } = readGitHead(root);
  const remote = origin && remoteName(origin);
  const inner = maskSecrets(relative(root, folder));
  return { folder: maskSecrets(folder), remote: remote && (inner ? `${remote}#${inner}` : remote), commit };
}

/**
 * Finds the repository that a recorded identity stands for: the one in that folder, unless it has another origin now;
 * else the only one with that origin, if the recorded checkout is gone, as after a move or on a new CI machine.
 */
export function matcherOf<Known extends Identity>(known: readonly Known[]): (recorded: Identity) => Known | undefined {
  const byFolder = new Map(known.map((one) => [one.folder, one]));
  // macOS gives an accent in a name as one character or as two.
  const bySpelling = new Map(known.map((one) => [one.folder.normalize(), one]));
  const byRemote = groupBy(known, ({ remote }) => remote);
  const gone = new Map<string, boolean>();
  const isGone = (folder: string) => cached(gone, folder, () => !openWorkspace('/').exists(folder));
  return ({ folder, remote }) => {
    const there = byFolder.get(folder) ?? bySpelling.get(folder.normalize());
    if (there && (there.remote === remote || there.remote === null || remote === null)) return there;
    const [only, another] = (remote !== null && byRemote.get(remote)) || [];
    return only && !another && (there || isGone(folder)) ? only : undefined;
  };
}
