import type { Audit } from '../audit/run/audit';
import { type Patch, type PatchOptions, planPatch } from '../patch';
import { projectionsOf } from '../patch/plan';
import { describeProjection } from '../reporters/plan';
import { shellWord } from '../reporters/shrink';
import { inertText } from '../reporters/terminal';
import { plural } from '../text/words';
import { locateFolder } from '../workspace/open';
import { relative } from '../workspace/paths';
import { isTerminal, note, write } from './output';
import { writeOutput } from './write-output';

/** Elsewhere than at the root, `git apply` passes over files outside its folder in silence, and `patch` finds none. */
function howToApply(root: string, output: string | undefined): string {
  const way = relative(locateFolder('.'), root);
  if (way === '' && output !== undefined) return `to apply it, run \`git apply ${shellWord(output)}\``;
  if (way === '') return 'to apply it, pipe it to `git apply` or `patch -p1`';
  const folder = shellWord(way);
  return `its paths start at the repository's root: to apply it from here, pipe it to \`git -C ${folder} apply\` or \`patch -d ${folder} -p1\``;
}

/** Prints a patch on stdout, and on stderr some notes, what it saves and how to apply it. */
export function printPatch(
  audit: Audit,
  patch: Pick<Patch, 'diff' | 'outcome' | 'notes'> & { changes: readonly unknown[] },
  output?: string,
): void {
  const diff = patch.diff();
  // A pipe gets the bytes; a terminal must not act on escapes in them.
  if (output !== undefined) writeOutput(output, diff);
  else write('stdout', isTerminal('stdout') ? inertText(diff.toString()) : diff);
  for (const line of patch.notes) note(line);
  if (diff.length === 0) note('nothing to change');
  else {
    const savings = projectionsOf(audit, patch.outcome).map(describeProjection);
    note(`${plural(patch.changes.length, 'change')}; ${savings.join('; ')}`);
    note(howToApply(audit.workspace.root, output));
  }
}

export function printFix(audit: Audit, options: PatchOptions, output?: string): void {
  printPatch(audit, planPatch(audit, options), output);
}
