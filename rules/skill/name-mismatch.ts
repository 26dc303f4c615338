import { shorten } from '../../src/text/words';
import { basename, dirname } from '../../src/workspace/paths';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';
import { DESCRIPTION, headerExample } from './reading/examples';
import { nameFaults, normalName, slugOf } from './reading/names';
import { isInPlugin } from './reading/setting';
import { breach, type CheckedSkill, fieldText, rangeOf, skillsOf } from './reading/skills';

/** This many skills named apart from their folders are the library's own convention. */
const FEWEST_OF_A_CONVENTION = 3;

const nameOf = ({ values }: CheckedSkill) => normalName(fieldText(values?.name) ?? '');
const foldersOf = ({ folderName, file }: CheckedSkill) => [folderName, basename(dirname(file.real))].map(normalName);
const differsFromFolder = (skill: CheckedSkill) => nameOf(skill) !== '' && !foldersOf(skill).includes(nameOf(skill));

export const nameMismatch: Rule = {
  name: 'skill/name-mismatch',
  summary: "A name differs from the skill's folder",
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.skillsSpecification,
  why: 'Some agents call a skill by its folder and others by its `name`, so the two must agree for one command to work everywhere.',
  limits:
    'Every recorded agent loads such a skill. Which of the two names is the right one is not known. It is a note when three or more skills do so, and in a nested page that its parent skill refers to. A prefix before the name of the folder is passed over in a plugin, and when three or more skills differ.',
  aliases: ['SPEC-NAME-DIR-MISMATCH'],
  examples: () => [headerExample(`name: publish\n${DESCRIPTION}`, 2)],
  check: (subject) =>
    skillsOf(subject)
      .filter(differsFromFolder)
      .flatMap((skill, _, all) => {
        const [name, folders] = [nameOf(skill), foldersOf(skill)];
        // Mending the form of the name, which has its own finding, mends this too.
        if (nameFaults(name).length > 0 && folders.includes(slugOf(name))) return [];
        // A skill that is a whole repository gets its folder from whoever installs it.
        const { workspace } = subject;
        if (dirname(skill.file.real) === workspace.root && workspace.exists(`${workspace.root}/.git`)) return [];
        // A file right in the skills folder has no folder of its own to match.
        if (skill.folderName === 'skills') return [];
        // An installer puts the maker's name before that of the skill, which still loads.
        if (!subject.isPublished && folders.some((folder) => folder.endsWith(`-${name}`))) return [];
        // An author may put a prefix before the name, to tell these skills from those of others.
        const isPrefixed = folders.some(
          (folder) => /[-:]$/.test(name.slice(0, -folder.length)) && name.endsWith(folder),
        );
        const isConvention = all.length >= FEWEST_OF_A_CONVENTION;
        if (isPrefixed && (isConvention || isInPlugin(workspace, skill.file))) return [];
        return breach(subject, skill, {
          range: rangeOf(skill, 'name'),
          message: `The name "${shorten(name, 70)}" differs from its folder, "${skill.folderName}"`,
          help: 'Rename one of them to match the other.',
          severity: isConvention ? 'info' : undefined,
        });
      }),
};
