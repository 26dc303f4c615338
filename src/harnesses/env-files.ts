import type { Workspace } from '../workspace/workspace';

const ASSIGNMENT = /^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*=[ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|([^\s#]*))/gm;

/** The variables of a `.env` file. Call it only on need: such a file holds credentials. */
export function variablesIn(workspace: Workspace, path: string | undefined): Record<string, string> {
  const assignments = [...((path && workspace.read(path)?.text) || '').matchAll(ASSIGNMENT)];
  return Object.fromEntries(assignments.map(([, name, double, single, bare]) => [name, double ?? single ?? bare]));
}
