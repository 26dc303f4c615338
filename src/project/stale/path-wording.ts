import type { Edit } from '../../workspace/edits';
import type { Step } from '../../workspace/git/history';
import { basename } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import { whenOf } from './losses';
import { holdsWhatIsDrawn, repairOf, rewritten } from './path-repair';
import { type DeadPath, outermostMissing } from './paths';
import { candidatesFor } from './successors';

export interface Wording {
  message: string;
  help: string;
  sharedCause?: string;
  lostIn?: Step;
  proposal?: { action: 'repair'; type: 'stale'; edits: Edit[] };
}

/** The one move behind many: the two paths without the names that they end in alike. */
function moveOf(from: string, to: string): string {
  const [old, now] = [from.split('/'), to.split('/')];
  while (old.length > 1 && now.length > 1 && old.at(-1) === now.at(-1)) for (const own of [old, now]) own.pop();
  return `Paths have moved from ${old.join('/')} to ${now.join('/')}`;
}

export function describeDeadPath(workspace: Workspace, dead: DeadPath): Wording {
  const { file, cited, path, proof, past, successor } = dead;
  const written = cited.form === 'tree' ? path : file.slice(cited);
  if (successor?.isSure && holdsWhatIsDrawn(workspace, dead, successor.to)) {
    const text = rewritten(workspace, dead, successor.to);
    const edits = repairOf(workspace, dead, successor.to);
    return {
      message: past ? `${written} has moved to ${successor.to}` : `${written} does not exist, but ${successor.to} does`,
      help: text === undefined ? 'Draw or write it at its new place.' : `Write ${text}.`,
      lostIn: past?.step,
      sharedCause: past && moveOf(past.path, successor.to),
      proposal: edits && { action: 'repair', type: 'stale', edits },
    };
  }
  const candidates = [
    ...new Set([...(successor ? [successor.to] : []), ...candidatesFor(workspace, past?.path ?? path)]),
  ];
  const help = 'Correct the path, or remove what is said about it.';
  const top = outermostMissing(workspace, past?.path ?? path);
  const isBelow = basename(top) !== basename(past?.path ?? path);
  const beside = proof === 'neighbours' ? ', unlike the paths listed with it' : '';
  return {
    message: past ? `${written} was deleted ${whenOf(past.step)}` : `${written} does not exist${beside}`,
    help: candidates.length > 0 ? `${help} Similar: ${candidates.join(', ')}.` : help,
    lostIn: past?.step,
    sharedCause:
      past || (isBelow && proof)
        ? `${top}${isBelow ? '/' : ''} ${past ? 'no longer exists' : 'does not exist'}`
        : undefined,
  };
}
