import { basename, childOf, dirname, foldersUp, isInside, relative } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import type { Entry, Fault } from './context';
import { asInstalled, faultIn } from './faults';
import { fieldRange } from './front-matter-faults';
import type { SkillReading } from './harness';
import type { Ledger } from './ledger';
import { checkFlatSkills, checkNameCase } from './misplaced';
import { isExample, type WalkOptions, walkFiles } from './walk';

/** A file that is offered to the model by name and description. */
export interface Listable {
  kind: 'skill' | 'command' | 'agent';
  /** Absolute. */
  path: string;
  file: SourceFile;
  installed?: boolean;
  plugin?: string;
  /** True in another agent's folder, which this one reads for compatibility. What it makes of the file is no fault of the author's. */
  isBorrowed?: boolean;
}

export interface Named extends Listable {
  name: string;
}

export interface Absence {
  reason: string;
  remedy: string;
}

const NOUNS = { skill: 'skill', command: 'command', agent: 'subagent' };

export function addListed(
  ledger: Ledger,
  { kind, path, file, name, installed, plugin, alternatives }: Named & Pick<Entry, 'alternatives'>,
  text: string,
  switchOff: string,
  reason = `its entry in the listing of ${kind === 'agent' ? 'subagents' : 'skills'}`,
): void {
  const shown = ledger.workspace.display(path);
  ledger.add({
    path: shown,
    file,
    kind: `${kind}-listing`,
    class: 'resident',
    reason,
    text,
    alternatives,
    name,
    switchOff,
    installed,
    plugin,
  });
  ledger.addFile(path, file, {
    kind,
    class: 'onDemand',
    reason: `read when the ${NOUNS[kind]} is used`,
    name,
    installed,
    plugin,
  });
}

/** For what loads and is not offered to the model, because a key or a setting says so. */
export function addUnlisted(
  ledger: Ledger,
  { kind, path, file, name, installed, plugin }: Named,
  absence: Absence,
): void {
  ledger.addFile(path, file, { kind, class: 'onDemand', name, installed, plugin, ...absence });
}

export function addRejected(ledger: Ledger, item: Listable, fault: Fault): void {
  const { kind, path, file, installed, plugin, isBorrowed } = item;
  ledger.addFile(path, file, { kind, class: 'dropped', reason: fault.cause, remedy: fault.remedy, installed, plugin });
  const isNote = /^(?:readme|index|agents|claude|gemini)\.md$|template/i.test(basename(path));
  if (!isBorrowed && !isNote) ledger.fault(installed ? asInstalled(fault) : fault);
}

/** Notes the loser of two with one name. A second way to the same file is nothing, and a copy is no fault. */
export function addNameTaken(ledger: Ledger, loser: Named, winner: Named, recording: string | undefined): void {
  const { kind, path, file, name, installed, isBorrowed } = loser;
  if (file === winner.file) return;
  const cause = `the name ${name} is taken by ${ledger.workspace.display(winner.path)}`;
  const remedy = 'Rename one of them, or delete the one that you do not want.';
  ledger.addFile(path, file, { kind, class: 'dropped', reason: cause, remedy, name, installed });
  if (installed || isBorrowed || winner.isBorrowed || file.text === winner.file.text) return;
  const isSameFolder = (levels: number) => foldersUp(path)[levels] === foldersUp(winner.path)[levels];
  const mayBeMeant = !isSameFolder(kind === 'skill' ? 2 : 1);
  ledger.fault(faultIn(file, fieldRange(file, 'name'), { kind: 'name-taken', cause, remedy, mayBeMeant, recording }));
}

/** The first of each name. */
export function firstOfEachName<Item extends Named>(ledger: Ledger, items: Item[], recording?: string): Item[] {
  const winners = new Map<string, Item>();
  for (const item of items) {
    const winner = winners.get(item.name);
    if (winner) addNameTaken(ledger, item, winner, recording);
    else winners.set(item.name, item);
  }
  return [...winners.values()];
}

/** Raises faults for broken links, loose files and wrongly cased names in one of the agent's own skills folders. */
export function checkSkillsFolder(ledger: Ledger, root: string, recordings: { links?: string; names?: string }): void {
  ledger.checkLink(root, recordings.links, 'folder');
  checkFlatSkills(ledger, root, recordings.names);
  for (const { name } of ledger.workspace.list(root).filter((child) => !child.name.startsWith('.'))) {
    ledger.checkLink(childOf(root, name), recordings.links, 'folder');
    checkNameCase(ledger, childOf(root, name), 'SKILL.md', 'skill', recordings.names);
  }
}

export function skillFilesBelow({ workspace }: Ledger, root: string, options?: WalkOptions): string[] {
  return walkFiles(workspace, root, options).filter((path) => basename(path) === 'SKILL.md');
}

/** The SKILL.md of the outermost skill that holds this one among its own files. */
export function enclosingSkill({ workspace }: Ledger, root: string, path: string): string | undefined {
  return foldersUp(dirname(dirname(path)), root)
    .filter((folder) => isInside(root, folder))
    .map((folder) => childOf(folder, 'SKILL.md'))
    .findLast((outer) => workspace.isFile(outer));
}

/** A template or an example inside a skills folder is not meant to load. */
export function isSkillMaterial(ledger: Ledger, root: string, path: string): boolean {
  return enclosingSkill(ledger, root, path) !== undefined || isExample(relative(root, path));
}

/** A skill's entry as Gemini CLI and OpenCode write it. */
export function locatedSkillEntry(name: string, description: string, location: string): string {
  const fields = Object.entries({ name, description, location }).map(([key, text]) => `    <${key}>${text}</${key}>\n`);
  return `  <skill>\n${fields.join('')}  </skill>\n`;
}

/** The entry holds the skill's absolute path, so a skill checked alone is priced in a project of usual depth. */
export function locatedSkillReading(
  read: { rejection: Fault } | { rejection?: undefined; name: string; description: string; faults: Fault[] },
  skillsFolder: string,
  folderName: string,
): SkillReading {
  if (read.rejection) return { name: folderName, status: 'rejected', listing: '', faults: [read.rejection] };
  const location = `/home/user/project/${skillsFolder}/${folderName}/SKILL.md`;
  const listing = locatedSkillEntry(read.name, read.description, location);
  return { name: read.name, status: 'listed', listing, faults: read.faults };
}
