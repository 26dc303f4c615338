import type { Audit } from '../audit/run/audit';
import { type PatchOptions, planPatch } from '../patch';
import { projectionsOf } from '../patch/plan';
import { describeProjection } from '../reporters/plan';
import { inertText } from '../reporters/terminal';
import { plural } from '../text/words';
import { locateFolder } from '../workspace/open';
import { relative } from '../workspace/paths';
import { isTerminal, note, write } from './output';
import { writeOutput } from './write-output';

/** Elsewhere than at the root, `git apply` passes over files outside its folder in silence, and `patch` finds none. */
function howToApply(root: string): string {
  const way = relative(locateFolder('.'), root);
  if (way === '') return 'to apply it, pipe it to `git apply` or `patch -p1`';
  const folder = /^[\w./+-]+$/.test(way) ? way : `'${way.replaceAll("'", "'\\''")}'`;
  return `its paths start at the repository's root: to apply it from here, pipe it to \`git -C ${folder} apply\` or \`patch -d ${folder} -p1\``;
}

/** Prints the patch on stdout, and on stderr what it saves, what it leaves out and how to apply it. */
export function printFix(audit: Audit, options: PatchOptions, output?: string): void {
  const patch = planPatch(audit, options);
  const diff = patch.diff();
  // A pipe gets the bytes; a terminal must not act on escapes in them.
  if (output !== undefined) writeOutput(output, diff);
  else write('stdout', isTerminal('stdout') ? inertText(diff.toString()) : diff);
  for (const line of patch.notes) note(line);
  if (diff.length === 0) note('nothing to change');
  else {
    const savings = projectionsOf(audit, patch.outcome).map(describeProjection);
    note(`${plural(patch.changes.length, 'change')}; ${savings.join('; ')}`);
    note(howToApply(audit.workspace.root));
  }
}
