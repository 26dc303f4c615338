import { basename, dirname, join, relative } from '../../workspace/paths';
import type { Fault } from '../context';
import type { Ledger } from '../ledger';
import {
  type Absence,
  addListed,
  addNameTaken,
  addRejected,
  addUnlisted,
  checkSkillsFolder,
  isSkillMaterial,
  locatedSkillEntry,
  type Named,
  skillFilesBelow,
} from '../listings';
import { addTooDeepSkill } from '../misplaced';
import type { Extension } from './extensions';
import type { Settings } from './settings';
import { readSkillFile } from './skill-file';

interface Skill extends Named {
  description: string;
  faults: Fault[];
}

/** How far below a skills folder a misplaced skill is still looked for. */
const DEEPEST_MISPLACED = 4;

/** In the agent's order, which is the reverse of the alphabet. */
function readFolder(ledger: Ledger, root: string, installed: boolean): Skill[] {
  if (!installed) checkSkillsFolder(ledger, root, { links: 'skills-depth-and-symlinks', names: 'skills-frontmatter' });
  const enters = (name: string) => !name.startsWith('.') && name !== 'node_modules';
  const paths = skillFilesBelow(ledger, root, { depth: installed ? 1 : DEEPEST_MISPLACED, enters });
  const isInReach = (path: string) => relative(root, path).split('/').length <= 2;
  const reached = new Set(paths.filter(isInReach).map((path) => ledger.workspace.realPath(path)));
  return paths.reverse().flatMap((path) => {
    if (!isInReach(path)) {
      if (reached.has(ledger.workspace.realPath(path)) || isSkillMaterial(ledger, root, path)) return [];
      addTooDeepSkill(ledger, root, path, 'skills-depth-and-symlinks');
      return [];
    }
    const file = ledger.open(path, 'skills-depth-and-symlinks');
    if (!file) return [];
    const item = { kind: 'skill', path, file, installed } as const;
    const read = readSkillFile(file);
    if (!read.rejection) return { ...item, ...read };
    addRejected(ledger, { ...item, isBorrowed: /^_|template/i.test(basename(dirname(path))) }, read.rejection);
    return [];
  });
}

function whyUnlisted(settings: Settings, name: string): Absence | undefined {
  if (settings.value('skills', 'enabled') === false)
    return { reason: 'not listed: skills.enabled is false', remedy: 'Remove that setting.' };
  const isDisabled = settings.union('skills', 'disabled').some((other) => other.toLowerCase() === name.toLowerCase());
  return isDisabled ? { reason: 'not listed: skills.disabled names it', remedy: 'Take it off that list.' } : undefined;
}

/** `absence` says why no skill is listed at all, if that is so. */
export function loadSkills(ledger: Ledger, settings: Settings, extensions: Extension[], absence?: Absence): void {
  const homes = [...new Set([settings.home ?? ledger.cwd, ledger.cwd])];
  const found = [
    ...extensions.flatMap(({ folder }) => readFolder(ledger, join(folder, 'skills'), true)),
    ...homes.flatMap((home) =>
      ['.gemini', '.agents'].flatMap((name) => readFolder(ledger, join(home, name, 'skills'), false)),
    ),
  ];
  // The last of a name wins, in the place of the first.
  const winners = new Map(found.map((skill) => [skill.name, skill]));
  for (const skill of winners.values()) {
    const { name, description, path } = skill;
    const unlisted = absence ?? whyUnlisted(settings, name);
    if (unlisted) {
      addUnlisted(ledger, skill, unlisted);
      continue;
    }
    const text = locatedSkillEntry(name, description, ledger.workspace.standIn(path));
    addListed(ledger, skill, text, `"${name}" under skills.disabled in .gemini/settings.json`);
    // The tool that activates a skill names it twice more, in quotes.
    ledger.frame(2 * (name.length + 3));
    if (!skill.installed) ledger.fault(...skill.faults);
  }
  for (const skill of found) addNameTaken(ledger, skill, winners.get(skill.name) as Skill, 'skills-duplicates');
}
