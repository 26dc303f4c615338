import { commentCutFault } from '../../src/harnesses/front-matter-faults';
import { formatNumber } from '../../src/text/words';
import type { Problem, Rule, Subject } from '../rule';
import { SOURCES } from '../sources';
import { headerExample } from './reading/examples';
import { isMisspelt } from './reading/keys';
import { breach, type CheckedSkill, fieldText, lengthOf, rangeOf, skillsOf } from './reading/skills';

const LONGEST_DESCRIPTION = 1024;

/** In an agent's folder, `load/description-lost` reports this. */
function cutByComment({ file }: CheckedSkill, text: string): Problem[] {
  const fault = file.frontMatter && commentCutFault(file, file.frontMatter.yaml, 'description', text, '');
  if (!fault?.repair) return [];
  const { range, cause, remedy: help, repair: edits } = fault;
  const proposal = { action: 'repair', type: 'statement', edits } as const;
  return [{ at: file, range, message: `The description is cut short: ${cause}`, help, severity: 'warn', proposal }];
}

function checkDescription(subject: Subject, skill: CheckedSkill): Problem[] {
  if (!skill.values) return [];
  const range = rangeOf(skill, 'description');
  const text = fieldText(skill.values.description)?.trim();
  const found = (key: string, message: string, help: string) => breach(subject, skill, { range, message, help, key });
  if (text === undefined) return found('type', '`description` is not a string', 'Put the value in double quotes.');
  if (text === '') {
    if (skill.isLoose || isMisspelt('description', skill)) return [];
    return found('missing', 'The skill has no `description`', 'Say what the skill does and when to use it.');
  }
  const length = lengthOf(text);
  if (length <= LONGEST_DESCRIPTION) return subject.isPublished ? cutByComment(skill, text) : [];
  return found(
    'length',
    `The description has ${formatNumber(length)} characters, over the ${formatNumber(LONGEST_DESCRIPTION)} allowed`,
    'Keep what the skill does and when to use it, and move the rest to the body.',
  );
}

export const description: Rule = {
  name: 'skill/description',
  summary: 'A description is missing, is not text, or is over 1,024 characters',
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.skillsSpecification,
  why: 'The description is all that the model sees before it chooses a skill. Agents drop a skill without one, and cut or drop a long one.',
  limits: 'Length is counted in code points. It says nothing of how well the description works.',
  aliases: ['SPEC-DESCRIPTION-TOO-LONG'],
  examples: () => [
    headerExample(`name: release\ndescription: Use when asked to release.${' Publishes a version.'.repeat(50)}`, 3),
  ],
  check: (subject) => skillsOf(subject).flatMap((skill) => checkDescription(subject, skill)),
};
