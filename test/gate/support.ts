import { pathToFileURL } from 'node:url';
import { sandbox } from '../support/sandbox';

export function commitAll(box) {
  box.git('add', '-A');
  box.git('commit', '-qm', 'change', '--allow-empty');
  return box;
}

export const committed = (files) => commitAll(sandbox(files));

/** A repository whose tag `base` has `before`, and whose HEAD has `after` laid over it. `null` deletes a file. */
export function changed(before, after) {
  const box = committed(before);
  box.git('tag', 'base');
  const replaced = Object.keys(after).filter((path) => path in before);
  if (replaced.length > 0) box.git('rm', '-q', '--', ...replaced);
  box.write(Object.fromEntries(Object.entries(after).filter(([, content]) => content !== null)));
  return commitAll(box);
}

/** Clones into `../clone`, and gives the options that run there. */
export function cloneOf(box, ...flags) {
  box.git('config', 'uploadpack.allowFilter', 'true');
  box.git('clone', '--quiet', ...flags, pathToFileURL(box.root).href, '../clone');
  return { cwd: '../clone' };
}

export function newFindings(box, args = [], against = 'base') {
  const { comparison } = box.json(['--compare', against, ...args]);
  return comparison.new.map(({ severity, rule, path }) => `${severity} ${rule} ${path}`);
}
