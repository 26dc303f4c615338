import { isSyncedCopy } from '../../src/project/synced-copies';
import { uniqueBy } from '../../src/text/collections';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';
import { headerExample } from './reading/examples';
import { type CheckedSkill, lacksTrigger, rangeOf, skillsOf, triggerTextOf } from './reading/skills';

/** A longer description lists tasks and subjects, which serve as triggers without the stock phrase. */
const LONGEST_JUDGED = 100;
const FEWEST_OF_A_STYLE = 3;

/** One that takes arguments is typed by people. */
function isCommand({ values, file }: CheckedSkill): boolean {
  return !!values?.['argument-hint'] || file.text.includes('$ARGUMENTS');
}

export const noTrigger: Rule = {
  name: 'skill/no-trigger',
  summary: 'A description does not say when to use the skill',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.skillsBestPractices,
  why: 'The model chooses a skill by its description alone, and the specification asks it to cover both what and when.',
  limits:
    'It knows the usual wordings of English, Chinese, Japanese, Korean, Russian, German, French, Spanish and Portuguese, and is silent on other languages. A description that names its subject mostly triggers well without such a clause, so it is passed over when it is long, or when three or more skills are written that way. The report of a library lists them all.',
  aliases: ['AMB-NO-TRIGGER'],
  examples: () => [headerExample('name: release\ndescription: Tags and publishes a version.', 3)],
  check(subject) {
    const lacking = skillsOf(subject).filter(lacksTrigger);
    if (lacking.length >= FEWEST_OF_A_STYLE) return [];
    return uniqueBy(lacking, triggerTextOf)
      .filter((skill) => (triggerTextOf(skill) ?? '').length <= LONGEST_JUDGED && !isCommand(skill))
      .filter(({ file }) => !isSyncedCopy(subject.workspace, file))
      .map((skill) => ({
        at: skill.file,
        range: rangeOf(skill, 'description'),
        message: 'The description does not say when to use the skill',
        help: 'Add a sentence such as "Use when …" that names the requests it is for.',
        key: 'description',
      }));
  },
};
