import { sandbox } from './sandbox';

/** A sandbox with one commit for each set of changes. A file that is `null` is deleted. */
export function withHistory(...commits) {
  const box = sandbox();
  for (const changes of commits) {
    const entries = Object.entries(changes);
    for (const [path, content] of entries) if (content === null) box.git('rm', '-r', '--quiet', path);
    box.write(Object.fromEntries(entries.filter(([, content]) => content !== null)));
    box.git('add', '--all');
    box.git('commit', '--quiet', '--allow-empty', '--message=Change');
  }
  return box;
}
