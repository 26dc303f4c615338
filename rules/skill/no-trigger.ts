import type { Rule } from '../rule';
import { SOURCES } from '../sources';
import { headerExample } from './reading/examples';
import { isSyncedCopy } from './reading/setting';
import { rangeOf, skillsOf, triggerTextOf } from './reading/skills';
import { lacksTriggerClause } from './reading/trigger-clause';

/** A longer description lists tasks and subjects, which serve as triggers without the stock phrase. */
const LONGEST_JUDGED = 100;

export const noTrigger: Rule = {
  name: 'skill/no-trigger',
  summary: 'A short description does not say when to use the skill',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.skillsBestPractices,
  why: 'The model chooses a skill by its description alone, and the specification asks it to cover both what and when.',
  limits:
    'It judges only descriptions of up to 100 characters. It knows the usual wordings of English, Chinese, Japanese, Korean, Russian, German, French, Spanish and Portuguese, and is silent on other languages. A model may choose the skill rightly without such a clause.',
  aliases: ['AMB-NO-TRIGGER'],
  examples: () => [headerExample('name: release\ndescription: Tags and publishes a version.', 3)],
  *check(subject) {
    for (const skill of skillsOf(subject)) {
      const text = triggerTextOf(skill);
      if (!text || skill.values?.when_to_use || skill.faults.some(({ kind }) => kind === 'description-lost')) continue;
      if (text.length > LONGEST_JUDGED || !lacksTriggerClause(text)) continue;
      // One that takes arguments is a command that people type.
      const isCommand = !!skill.values?.['argument-hint'] || skill.file.text.includes('$ARGUMENTS');
      if (isCommand || isSyncedCopy(subject.workspace, skill.file)) continue;
      yield {
        at: skill.file,
        range: rangeOf(skill, 'description'),
        message: 'The description does not say when to use the skill',
        help: 'Add a sentence such as "Use when …" that names the requests it is for.',
        key: 'description',
      };
    }
  },
};
