import { stringsAt } from '../../text/collections';
import { compareText } from '../../text/words';
import { basename, childOf, dirname, join, relative } from '../../workspace/paths';
import type { Ledger } from '../ledger';
import {
  addRejected,
  addUnlisted,
  checkSkillsFolder,
  enclosingSkill,
  firstOfEachName,
  type Listable,
  type Named,
  skillFilesBelow,
} from '../listings';
import { isExample } from '../walk';
import { SKILL_FOLDERS } from './names';
import type { Places } from './places';
import { readSkillFile, type SkillFields } from './skill-file';

interface Root {
  path: string;
  /** As the listing names it. */
  location: 'project' | 'user' | 'custom';
  /** Neighbours of one scope are sorted together. */
  scope: string;
  isBorrowed?: boolean;
}

export interface Skill extends Named, SkillFields, Pick<Root, 'location' | 'scope'> {}

function projectRoots({ cwd }: Ledger, places: Places, name: string): Root[] {
  const isBorrowed = name.startsWith('.claude');
  return (isBorrowed ? places.claudeUpwards : places.upwards).map((folder) => ({
    path: join(folder, name),
    location: 'project',
    scope: folder === cwd ? 'here' : 'above',
    isBorrowed,
  }));
}

function skillRoots(ledger: Ledger, places: Places): Root[] {
  const { workspace, cwd } = ledger;
  const users = [
    places.home && join(places.home, 'skills'),
    workspace.env.COPILOT_HOME ? undefined : workspace.inHome('.agents/skills'),
  ];
  const custom = stringsAt(places.setting('skillDirectories')).map((path) => workspace.resolve(cwd, path));
  return [
    ...SKILL_FOLDERS.flatMap((name) => projectRoots(ledger, places, name)),
    ...users.flatMap((path) => (path ? ({ path, location: 'user', scope: path } as const) : [])),
    ...custom.flatMap((path) => (path ? ({ path, location: 'custom', scope: 'custom' } as const) : [])),
  ];
}

function read(ledger: Ledger, root: Root, kind: 'skill' | 'command', path: string): Skill[] {
  const file = root.isBorrowed ? ledger.workspace.read(path) : ledger.open(path, 'symlinks');
  if (!file) return [];
  const item: Listable = { kind, path, file, isBorrowed: root.isBorrowed };
  const fields = readSkillFile(file, kind === 'skill' ? basename(dirname(path)) : basename(path, '.md'), kind);
  if (!fields.rejection)
    return [
      { ...item, ...fields, location: root.location, scope: kind === 'skill' ? root.scope : `${root.scope} commands` },
    ];
  // A second way to the same file has been noted already.
  if (ledger.entries.some((entry) => entry.file === file)) return [];
  addRejected(
    ledger,
    { ...item, isBorrowed: root.isBorrowed || isExample(relative(root.path, path)) },
    fields.rejection,
  );
  return [];
}

/** The search stops at a folder that holds SKILL.md. */
function skillsIn(ledger: Ledger, root: Root): Skill[] {
  if (!root.isBorrowed) checkSkillsFolder(ledger, root.path, { links: 'symlinks', names: 'skill-nesting' });
  const { workspace } = ledger;
  const isVisible = (name: string) => !name.startsWith('.');
  const isOutsideSkills = (path: string) => !workspace.isFile(childOf(dirname(path), 'SKILL.md'));
  const reached = skillFilesBelow(ledger, root.path, {
    enters: (name, path) => isVisible(name) && isOutsideSkills(path),
  });
  const reachedFiles = new Set(reached.map((path) => workspace.realPath(path)));
  const beyond = skillFilesBelow(ledger, root.path, { enters: isVisible }).filter(
    (path) => !reachedFiles.has(workspace.realPath(path)),
  );
  const paths = [...reached, ...beyond];
  const atRoot = childOf(root.path, 'SKILL.md');
  return paths.flatMap((path) => {
    const outer = enclosingSkill(ledger, root.path, path);
    if (!outer) return read(ledger, root, 'skill', path);
    const file = ledger.workspace.read(path);
    const reason = `the search for skills stops at ${ledger.workspace.display(outer)}`;
    const remedy = outer === atRoot ? 'Move that file into a folder of its own.' : 'Move its folder out of that skill.';
    if (file) ledger.addFile(path, file, { kind: 'skill', class: 'dropped', reason, remedy });
    if (file && outer === atRoot && !root.isBorrowed) {
      const shown = ledger.workspace.display(path);
      ledger.fault({
        kind: 'shadowed',
        path: shown,
        file,
        range: file.lineAround(0),
        cause: reason,
        remedy,
        affected: file.text,
        recording: 'skill-nesting',
      });
    }
    return [];
  });
}

function commandsIn(ledger: Ledger, root: Root): Skill[] {
  const names = ledger.workspace.list(root.path).filter(({ name }) => name.endsWith('.md'));
  return names.flatMap(({ name }) => read(ledger, root, 'command', childOf(root.path, name)));
}

function sortedWithinScopes(skills: Skill[]): Skill[] {
  const runs: Skill[][] = [];
  for (const skill of skills) {
    const run = runs.at(-1);
    if (run?.[0]?.scope === skill.scope) run.push(skill);
    else runs.push([skill]);
  }
  return runs.flatMap((run) => run.sort((a, b) => compareText(a.name, b.name)));
}

/** The skills and then the commands that are offered to the model, in the order of the listing. */
export function findSkills(ledger: Ledger, places: Places): Skill[] {
  const found = [
    ...skillRoots(ledger, places).flatMap((root) => skillsIn(ledger, root)),
    ...projectRoots(ledger, places, '.claude/commands').flatMap((root) => commandsIn(ledger, root)),
  ];
  const disabled = stringsAt(places.setting('disabledSkills'));
  return sortedWithinScopes(firstOfEachName(ledger, found, 'skill-duplicates')).filter((skill) => {
    if (skill.isManual)
      addUnlisted(ledger, skill, {
        reason: 'not listed: only the user can start it',
        remedy: 'Remove disable-model-invocation.',
      });
    else if (disabled.includes(skill.name))
      addUnlisted(ledger, skill, {
        reason: 'not listed: disabledSkills names it',
        remedy: 'Remove it from that list.',
      });
    else return true;
    return false;
  });
}
