import { groupBy, uniqueBy } from '../../src/text/collections';
import { listOf, shorten } from '../../src/text/words';
import { replaceText } from '../../src/workspace/edits';
import type { Problem, Rule, Subject } from '../rule';
import { SOURCES } from '../sources';
import { DESCRIPTION, headerExample } from './reading/examples';
import { isMisspelt } from './reading/keys';
import { nameFaults, normalName, slugOf } from './reading/names';
import { isInPlugin } from './reading/setting';
import { breach, type CheckedSkill, fieldOf, fieldText, rangeOf, skillsOf } from './reading/skills';

/** This many names with the same fault are the library's own convention. */
const FEWEST_OF_A_CONVENTION = 5;

const nameOf = ({ values }: CheckedSkill) => normalName(fieldText(values?.name) ?? '');
const firstFaultOf = (skill: CheckedSkill) => nameFaults(nameOf(skill))[0];

function checkName(subject: Subject, skill: CheckedSkill, isConvention: boolean): Problem[] {
  if (!skill.values) return [];
  const range = rangeOf(skill, 'name');
  const written = fieldText(skill.values.name);
  const folder = normalName(skill.folderName);
  const help =
    nameFaults(folder).length === 0
      ? `Write \`name: ${folder}\`, as its folder is called.`
      : 'Give the skill and its folder one name of up to 64 lower-case letters, digits and single hyphens.';
  if (written === undefined) return breach(subject, skill, { range, message: '`name` is not a string', help });

  const name = normalName(written);
  if (name === '') {
    // A plugin's agent takes the name from the folder.
    if (skill.isLoose || isMisspelt('name', skill) || isInPlugin(subject.workspace, skill.file)) return [];
    return breach(subject, skill, { range, message: 'The skill has no `name`', help, key: 'missing' });
  }
  // `prefix:name` is how a plugin's agent calls the command.
  const faults = nameFaults(
    name.includes(':') && (isConvention || isInPlugin(subject.workspace, skill.file)) ? name.replace(/:+/, '-') : name,
  );
  if (faults.length === 0) return [];
  const value = fieldOf(skill, 'name')?.value;
  // In an agent's folder the name may be what users type, so changing it is the author's call.
  const isPlain = subject.isPublished && value && slugOf(name) === folder && nameFaults(folder).length === 0;
  return breach(subject, skill, {
    range,
    message: `The name "${shorten(name, 70)}" is not valid: it ${listOf(faults)}`,
    help,
    ...(isConvention && { severity: 'info', sharedCause: `The names of many skills are not valid: each ${faults[0]}` }),
    proposal:
      isPlain && !isConvention
        ? { action: 'repair', type: 'statement', edits: [replaceText(skill.file, value, folder)] }
        : undefined,
  });
}

export const invalidName: Rule = {
  name: 'skill/invalid-name',
  summary: 'A name is missing, or is not 1 to 64 lower-case letters, digits and single hyphens',
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.skillsSpecification,
  why: 'Validators and uploads refuse other names, and some agents drop or rename the skill.',
  limits:
    'Letters of any script pass, after NFKC normalisation, as in the reference validator. An agent may be stricter than that. It is a note when five or more names have the same fault, since the owner then means it.',
  aliases: ['SPEC-NAME-INVALID'],
  examples: () => [headerExample(`name: Release Helper\n${DESCRIPTION}`, 2)],
  check(subject) {
    const byFault = groupBy(uniqueBy(skillsOf(subject), nameOf), firstFaultOf);
    const isConvention = (fault?: string) => !!fault && (byFault.get(fault)?.length ?? 0) >= FEWEST_OF_A_CONVENTION;
    return skillsOf(subject).flatMap((skill) => checkName(subject, skill, isConvention(firstFaultOf(skill))));
  },
};
