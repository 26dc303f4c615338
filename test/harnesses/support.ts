import { sentText } from '../../src/harnesses/sent-text';
import { auditTree } from '../support/audit';

/** What one agent makes of a tree. `classes` and `faultList` are short lines to compare. */
export function loadTree(harness, files, options = {}) {
  const { agents, findings } = auditTree(files, { harnesses: [harness], ...options });
  const [{ context }] = agents;
  return {
    ...context,
    findings,
    text: sentText(context.entries),
    classes: context.entries.filter(({ file }) => file).map((entry) => `${entry.class} ${entry.kind} ${entry.path}`),
    faultList: context.faults.map(({ kind, path }) => `${kind} ${path}`),
  };
}
