import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { type Audit, runAudit } from '../../src/audit/run/audit';
import type { AuditSettings } from '../../src/config/settings';
import { type Patch, type PatchOptions, planPatch } from '../../src/patch';
import { groupBy } from '../../src/text/collections';
import { locateFolder, openWorkspace } from '../../src/workspace/open';

export const TOOLS = {
  git: ['git', 'apply', '--whitespace=nowarn'],
  patch: ['patch', '-p1', '--batch', '--fuzz=0', '--no-backup-if-mismatch'],
} as const;

export type Tool = keyof typeof TOOLS;

export function auditFolder(folder: string, settings: AuditSettings = {}): Audit {
  const root = locateFolder(folder);
  return runAudit(openWorkspace(root, { global: false }), root, settings);
}

/** Gives what the tool complained of, if anything. */
export function applyDiff(folder: string, diff: Buffer, tool: Tool): string | undefined {
  const [program, ...args] = TOOLS[tool];
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  const { status, error, stdout, stderr } = spawnSync(program, args, { cwd: folder, input: diff, env });
  return status === 0 ? undefined : `${tool} failed: ${error?.message ?? `${stdout}${stderr}`.trim()}`;
}

/** Findings are counted by rule and file, apart from the engine's own way of telling them. A renamed file keeps its findings. */
function newFindings(before: Audit, after: Audit): string[] {
  const kindsOf = ({ findings }: Audit, other: Audit) =>
    groupBy(
      findings,
      ({ rule, path, file }) =>
        `${rule} in ${file && !other.workspace.exists(`${other.workspace.root}/${path}`) ? 'a new or renamed file' : path}`,
    );
  const had = kindsOf(before, after);
  return [...kindsOf(after, before)].flatMap(([kind, { length }]) =>
    length > (had.get(kind)?.length ?? 0) ? kind : [],
  );
}

/** Applies a patch to a copy of the audited folder, and gives the promises that it breaks. */
export function brokenPromises(before: Audit, patch: Patch, options: PatchOptions, copy: string, tool: Tool): string[] {
  const diff = patch.diff();
  const failure = diff.length > 0 && applyDiff(copy, diff, tool);
  if (failure) return [failure];
  const after = auditFolder(copy, before.settings);
  const totalsOf = ({ agents }: Audit) => agents.map((agent) => agent.total('resident'));
  const [measured, projected] = [totalsOf(after), [patch.projection.after, ...totalsOf(patch.outcome).slice(1)]];
  return [
    ...(measured.join() === projected.join() ? [] : [`projected ${projected.join()}, measured ${measured.join()}`]),
    ...newFindings(before, after).map((kind) => `new finding: ${kind}`),
    ...(planPatch(after, options).diff().length > 0 ? ['a second patch is not empty'] : []),
  ];
}
