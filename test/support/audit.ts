import { runAudit } from '../../src/audit/run/audit';
import { openWorkspace } from '../../src/workspace/open';
import { absolutePath, join } from '../../src/workspace/paths';
import { sandbox } from './sandbox';

/** Audits a sandbox in this process. `cwd` is relative to its root; the rest are audit settings. */
export function auditOf(box, { cwd = '.', global = true, env = {}, ...settings } = {}) {
  const root = absolutePath(box.root);
  return runAudit(openWorkspace(root, { global, home: box.home, env }), join(root, cwd), settings);
}

export function auditTree(files, options = {}) {
  return auditOf(sandbox(files), options);
}

export function placeOf({ path, line, endLine }) {
  return endLine > line ? `${path}:${line}-${endLine}` : `${path}:${line}`;
}

/** The findings of the rules whose names start with `prefix`, as "rule path:line". */
export function findingsOf(files, prefix = '', options = {}) {
  return auditTree(files, options)
    .findings.filter(({ rule }) => rule.startsWith(prefix))
    .map((finding) => `${finding.rule} ${placeOf(finding)}`);
}

/** Settings that also run the readings of prose that are off by default. */
export const ALL_PROSE = { rules: { 'scope/*': 'on', 'redundant/*': 'on' } };
