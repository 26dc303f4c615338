import { basename, dirname, foldersUp, isInside, join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Fault } from '../context';
import { defectFault, missingFrontMatter, textFieldRejection } from '../front-matter-faults';
import type { Ledger } from '../ledger';
import {
  type Absence,
  addListed,
  addRejected,
  addUnlisted,
  checkSkillsFolder,
  firstOfEachName,
  isSkillMaterial,
  type Listable,
  skillFilesBelow,
} from '../listings';
import { walkFiles } from '../walk';
import { fieldsOf, globsOfField, isTrue, textOfField } from './front-matter';

export const SKILL_FOLDERS = ['.cursor/skills', '.agents/skills', '.claude/skills', '.codex/skills'];
const AGENT_FOLDERS = ['.cursor/agents', '.claude/agents', '.codex/agents'];

type SkillFile = { rejection: Fault } | { rejection?: undefined; name: string; listing: string; absence?: Absence };

/** The layout of the listing is not documented, so only the name and the description are counted. */
function entryOf(name: string, description: string): string {
  return `${name}: ${description}\n`;
}

export function readSkillFile(file: SourceFile, folderName: string): SkillFile {
  const fields = fieldsOf(file);
  const description = textOfField(fields.get('description'));
  if (description === '') {
    // A description is required, but what becomes of a skill without one is not documented.
    const fault = file.frontMatter
      ? textFieldRejection(file, 'description', undefined)
      : defectFault(file, missingFrontMatter(file), 'rejected');
    return { rejection: { ...fault, mayBeMeant: true } };
  }
  const name = textOfField(fields.get('name')) || folderName;
  const globs = globsOfField(fields.get('paths') ?? fields.get('globs'));
  const scoped =
    globs.length > 0
      ? { reason: `not listed until a file in ${globs.join(', ')} is in context`, remedy: 'Remove `paths`.' }
      : undefined;
  const absence = isTrue(fields.get('disable-model-invocation'))
    ? { reason: 'not listed: only the user can start it', remedy: 'Remove disable-model-invocation.' }
    : scoped;
  return { name, listing: entryOf(name, description), absence };
}

/** The project's folders of these names, then the user's. Only those of Cursor itself are its to judge. */
function rootsOf({ workspace, cwd }: Ledger, names: string[]): { root: string; isBorrowed: boolean }[] {
  const parents = new Set([...foldersUp(cwd, workspace.root), ...(workspace.home ? [workspace.home] : [])]);
  return [...parents].flatMap((parent) =>
    names.map((name) => ({ root: join(parent, name), isBorrowed: !name.startsWith('.cursor') })),
  );
}

/** The skills folders of subfolders, each of which holds for that subfolder alone. */
function deeperRoots({ workspace, cwd }: Ledger): { root: string; folder: string }[] {
  return ['.cursor', '.agents']
    .flatMap((name) => workspace.tree.foldersNamed(name))
    .map((path) => ({ root: join(workspace.root, path, 'skills'), folder: dirname(join(workspace.root, path)) }))
    .filter(({ folder }) => !isInside(folder, cwd));
}

export function loadSkills(ledger: Ledger): void {
  const seen = new Set<SourceFile>();
  const skillsIn = (root: string, isBorrowed: boolean) => {
    if (!isBorrowed) checkSkillsFolder(ledger, root, {});
    return skillFilesBelow(ledger, root, {
      enters: (name) => !name.startsWith('.') && name !== 'node_modules',
    }).flatMap((path) => {
      const file = ledger.workspace.read(path);
      if (!file || seen.has(file)) return [];
      seen.add(file);
      const read = readSkillFile(file, basename(dirname(path)));
      // What becomes of two skills with one name is not documented, so it is no fault.
      const item: Listable = { kind: 'skill', path, file, isBorrowed: true };
      if (!read.rejection) return { ...item, ...read };
      addRejected(ledger, { ...item, isBorrowed: isBorrowed || isSkillMaterial(ledger, root, path) }, read.rejection);
      return [];
    });
  };
  const found = rootsOf(ledger, SKILL_FOLDERS).flatMap(({ root, isBorrowed }) => skillsIn(root, isBorrowed));
  for (const skill of firstOfEachName(ledger, found)) {
    if (skill.absence) addUnlisted(ledger, skill, skill.absence);
    else addListed(ledger, skill, skill.listing, `disable-model-invocation: true in ${skill.file.path}`);
  }
  for (const { root, folder } of deeperRoots(ledger)) {
    const reason = `listed when the agent works in ${ledger.workspace.display(folder)}/`;
    for (const { path, file, name, listing } of skillsIn(root, true))
      ledger.addFile(path, file, { kind: 'skill', class: 'onDemand', reason, name, loadsIn: folder, listing });
  }
}

export function loadSubagents(ledger: Ledger): void {
  const found = rootsOf(ledger, AGENT_FOLDERS).flatMap(({ root, isBorrowed }) =>
    walkFiles(ledger.workspace, root, { depth: 0 }).flatMap((path) => {
      const file = path.endsWith('.md') ? ledger.workspace.read(path) : undefined;
      if (!file) return [];
      const fields = fieldsOf(file);
      const name = textOfField(fields.get('name')) || basename(path, '.md');
      return {
        kind: 'agent' as const,
        path,
        file,
        isBorrowed,
        name,
        listing: entryOf(name, textOfField(fields.get('description'))),
      };
    }),
  );
  for (const subagent of firstOfEachName(ledger, found))
    addListed(ledger, subagent, subagent.listing, `remove ${subagent.file.path}`);
}
