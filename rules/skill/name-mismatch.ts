import { shorten } from '../../src/text/words';
import { basename, dirname, foldersUp, isInside } from '../../src/workspace/paths';
import type { Workspace } from '../../src/workspace/workspace';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';
import { DESCRIPTION, headerExample } from './reading/examples';
import { nameFaults, normalName, slugOf } from './reading/names';
import { breach, fieldText, rangeOf, skillsOf } from './reading/skills';

/** Whether a skill further up refers to this folder, which is then one of its pages and is not installed alone. */
function isPageOfSkill(workspace: Workspace, folder: string): boolean {
  if (!isInside(workspace.root, dirname(folder))) return false;
  return foldersUp(dirname(folder), workspace.root).some(
    (above) =>
      workspace.isFile(`${above}/SKILL.md`) &&
      workspace.read(`${above}/SKILL.md`)?.text.includes(`${basename(folder)}/SKILL.md`),
  );
}

export const nameMismatch: Rule = {
  name: 'skill/name-mismatch',
  summary: "A name differs from the skill's folder",
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.skillsSpecification,
  why: 'Some agents call a skill by its folder and others by its `name`, so the two must agree for one command to work everywhere.',
  limits:
    'Every recorded agent loads such a skill. Which of the two names is the right one is not known. It is information in a nested page that its parent skill refers to.',
  aliases: ['SPEC-NAME-DIR-MISMATCH'],
  examples: () => [headerExample(`name: publish\n${DESCRIPTION}`, 2)],
  check: (subject) =>
    skillsOf(subject).flatMap((skill) => {
      const name = normalName(fieldText(skill.values?.name) ?? '');
      const folders = [skill.folderName, basename(dirname(skill.file.real))].map(normalName);
      if (name === '' || folders.includes(name)) return [];
      // Mending the form of the name, which has its own finding, mends this too.
      if (nameFaults(name).length > 0 && folders.includes(slugOf(name))) return [];
      // A skill that is a whole repository gets its folder from whoever installs it.
      const { workspace } = subject;
      if (dirname(skill.file.real) === workspace.root && workspace.exists(`${workspace.root}/.git`)) return [];
      return breach(subject, skill, {
        range: rangeOf(skill, 'name'),
        message: `The name "${shorten(name, 70)}" differs from its folder, "${skill.folderName}"`,
        help: 'Rename one of them to match the other.',
        severity: isPageOfSkill(workspace, dirname(skill.file.real)) ? 'info' : undefined,
      });
    }),
};
