import type { AuditSettings } from '../../config/settings';
import { InputError } from '../../errors';
import { HARNESSES } from '../../harnesses';
import type { Harness } from '../../harnesses/harness';
import { didYouMean } from '../../text/suggest';
import { type Model, resolveModel } from '../../tokens/models';
import { foldersUp } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';

export function harnessNamed(id: string): Harness {
  const harness = HARNESSES.find((candidate) => candidate.id === id);
  if (harness) return harness;
  const ids = [...HARNESSES.map((known) => known.id), 'all'];
  throw new InputError(`unknown harness "${id}"${didYouMean(id, ids) || `; the choices are ${ids.join(', ')}`}`);
}

/** The agents that the folders from `cwd` up to the root show signs of. */
export function detectHarnesses(workspace: Workspace, cwd: string): Harness[] {
  const folders = foldersUp(cwd, workspace.root);
  return HARNESSES.filter((harness) => folders.some((folder) => harness.hasSigns(workspace, folder)));
}

export interface AgentSelection {
  /** To be measured; the first in full. */
  harnesses: Harness[];
  /** Of those, the ones that findings speak of: named, or shown by the repository. */
  inUse: Harness[];
}

export function selectHarnesses(
  workspace: Workspace,
  cwd: string,
  { harnesses: ids, detectedHarnesses, otherSide, resident }: AuditSettings,
): AgentSelection {
  const declared = HARNESSES.filter(({ evidence }) => evidence === 'declared' && resident?.length);
  const named = [...new Set(ids?.filter((id) => id !== 'all').map(harnessNamed))];
  if (named.length > 0 && !ids?.includes('all')) return { harnesses: named, inUse: named };

  const detected = detectedHarnesses?.map(harnessNamed) ?? detectHarnesses(workspace, cwd);
  const onOtherSide = otherSide ? detectHarnesses(otherSide, cwd) : [];
  const shown = [...new Set([...named, ...declared, ...detected, ...onOtherSide])];
  const inUse = shown.length > 0 ? shown : HARNESSES.slice(0, 1);
  const others = ids?.includes('all') ? HARNESSES.filter(({ evidence }) => evidence !== 'declared') : [];
  return { harnesses: [...new Set([...inUse, ...others])], inUse };
}

export function modelNamed({ target, window, tokenizer }: AuditSettings): Model | undefined {
  if (target === undefined) return undefined;
  const model = resolveModel(target) ?? (window && tokenizer && { name: target, window, tokenizer });
  if (model) return model;
  throw new InputError(
    `unknown model "${target}"; for a model that ctxtare does not know, give --window and --tokenizer too`,
  );
}
