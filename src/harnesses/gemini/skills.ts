import { basename, childOf, dirname, join } from '../../workspace/paths';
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

/** They come first in the listing, and so does a skill that takes one's name. */
const BUILT_IN_NAMES = ['skill-creator', 'antigravity-support'];
/** How far below a skills folder a misplaced skill is still looked for. */
const DEEPEST_MISPLACED = 4;

/** In the agent's order, which is the reverse of the alphabet. */
function readFolder(ledger: Ledger, root: string, extension?: Extension): Skill[] {
  const installed = extension?.installed;
  if (!installed) checkSkillsFolder(ledger, root, { links: 'skills-depth-and-symlinks', names: 'skills-frontmatter' });
  const enters = (name: string) => !name.startsWith('.') && name !== 'node_modules';
  const { workspace } = ledger;
  const folders = [root, ...workspace.list(root).flatMap(({ name }) => (enters(name) ? childOf(root, name) : []))];
  const paths = folders.map((folder) => childOf(folder, 'SKILL.md'));
  const reached = new Set(paths.map((path) => workspace.realPath(path)));
  for (const path of installed ? [] : skillFilesBelow(ledger, root, { depth: DEEPEST_MISPLACED, enters })) {
    if (reached.has(workspace.realPath(path)) || isSkillMaterial(ledger, root, path)) continue;
    addTooDeepSkill(ledger, root, path, 'skills-depth-and-symlinks');
  }
  const [atRoot = '', ...inFolders] = paths;
  return [atRoot, ...inFolders.reverse()].flatMap((path) => {
    const file = ledger.open(path, 'skills-depth-and-symlinks');
    if (!file) return [];
    const item = { kind: 'skill', path, file, installed, plugin: extension?.name } as const;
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
  return isDisabled
    ? { reason: 'not listed: skills.disabled names it', remedy: 'Remove it from that list.' }
    : undefined;
}

/** `absence` says why no skill is listed at all, if that is so. */
export function loadSkills(ledger: Ledger, settings: Settings, extensions: Extension[], absence?: Absence): void {
  const homes = ledger.start.plugin ? [] : [...new Set([settings.home ?? ledger.cwd, ledger.cwd])];
  const found = [
    ...extensions.flatMap((extension) => readFolder(ledger, join(extension.folder, 'skills'), extension)),
    ...homes.flatMap((home) =>
      ['.gemini', '.agents'].flatMap((name) => readFolder(ledger, join(home, name, 'skills'))),
    ),
  ];
  // The last of a name wins, in the place of the first.
  const overriding = BUILT_IN_NAMES.flatMap((name) => found.filter((skill) => skill.name === name));
  const winners = new Map([...overriding, ...found].map((skill) => [skill.name, skill]));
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
