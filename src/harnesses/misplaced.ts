import { findField } from '../markdown/front-matter';
import { basename, childOf, dirname, join, relative } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import type { EntryKind } from './context';
import { faultIn } from './faults';
import type { Ledger } from './ledger';

interface Misplacement {
  kind: EntryKind;
  cause: string;
  /** What to move, when it is not the file itself, and where to; both absolute. */
  from?: string;
  to: string;
  recording?: string;
  mayBeMeant?: boolean;
}

/** Notes a file that lies in the agent's own folders under a name, or at a depth, that it does not read. */
export function addMisplaced(ledger: Ledger, path: string, misplacement: Misplacement): void {
  const { workspace } = ledger;
  const { kind, cause, from = path, to, recording, mayBeMeant } = misplacement;
  const file = workspace.read(path);
  if (!file) return;
  const isFree = workspace.locate(to).type === 'missing';
  const remedy = `${isFree ? 'Move it to' : 'Merge it into'} ${workspace.display(to)}.`;
  // Moving a link, or what lies behind one, would break it or another agent's copy.
  const canMove = isFree && !mayBeMeant && file.real === path;
  ledger.addFile(path, file, { kind, class: 'dropped', reason: cause, remedy });
  const repair = canMove ? [{ type: 'move' as const, from, to }] : undefined;
  ledger.fault(faultIn(file, file.lineAround(0), { kind: 'misplaced', cause, remedy, repair, recording, mayBeMeant }));
}

/** Notes a file in `folder` that would be `name` but for its case. */
export function checkNameCase(ledger: Ledger, folder: string, name: string, kind: EntryKind, recording?: string): void {
  const to = join(folder, name);
  // On a disk that ignores case the file was found already.
  if (ledger.workspace.exists(to)) return;
  for (const child of ledger.workspace.list(folder, false)) {
    if (child.name === name || child.name.toLowerCase() !== name.toLowerCase() || child.type === 'folder') continue;
    const mayBeMeant = kind === 'skill' && isSetAside(relative(ledger.workspace.root, dirname(folder)));
    const cause = `on a case-sensitive disk only the name ${name} is read`;
    addMisplaced(ledger, childOf(folder, child.name), { kind, cause, to, recording, mayBeMeant });
  }
}

function describesItself(file: SourceFile | undefined): boolean {
  return file?.frontMatter !== undefined && findField(file.text, file.frontMatter.yaml, 'description') !== undefined;
}

/** Notes skills written as loose Markdown files directly in a skills folder. A README or a shared note is none. */
export function checkFlatSkills(ledger: Ledger, root: string, recording?: string): void {
  for (const { name, type } of ledger.workspace.list(root)) {
    const path = childOf(root, name);
    if (type === 'folder' || !name.endsWith('.md') || /^(?:readme|skill|index|_)|template/i.test(name)) continue;
    if (!ledger.workspace.isFile(path) || !describesItself(ledger.workspace.read(path))) continue;
    const cause = 'a skill must be a folder that contains SKILL.md';
    addMisplaced(ledger, path, { kind: 'skill', cause, to: join(root, name.slice(0, -3), 'SKILL.md'), recording });
  }
}

/** Whether a path says that its owner has put the file out of use. */
export function isSetAside(path: string): boolean {
  return /(?:^|[/._])(?:archived?|disabled|deprecated|drafts?|old)(?:\/|$)/i.test(path);
}

/** Notes a SKILL.md that lies deeper below `root` than the agent looks. */
export function addTooDeepSkill(ledger: Ledger, root: string, path: string, recording: string): void {
  const from = dirname(path);
  addMisplaced(ledger, path, {
    kind: 'skill',
    cause: `it is nested too deeply in ${basename(root)}/ to be found`,
    from,
    to: childOf(root, basename(from)),
    mayBeMeant: /(?:^|\/)[._]/.test(relative(root, path)) || isSetAside(relative(root, path)),
    recording,
  });
}
