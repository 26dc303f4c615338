import type { Rule } from '../rule';
import { SOURCES } from '../sources';
import { headerExample } from './reading/examples';
import { isSyncedCopy } from './reading/setting';
import { rangeOf, skillsOf, triggerTextOf } from './reading/skills';
import { lacksTriggerClause } from './reading/trigger-clause';

export const noTrigger: Rule = {
  name: 'skill/no-trigger',
  summary: 'A description does not say when to use the skill',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.skillsBestPractices,
  why: 'The model chooses a skill by its description alone, and the specification asks it to cover both what and when.',
  limits:
    'It knows the usual wordings of English, Chinese, Japanese, Korean, Russian, German, French, Spanish and Portuguese, and is silent on other languages. A description that names its subject mostly triggers well without such a clause, so the rule is off by default.',
  aliases: ['AMB-NO-TRIGGER'],
  optIn: true,
  examples: () => [headerExample('name: release\ndescription: Tags and publishes a version.', 3)],
  *check(subject) {
    for (const skill of skillsOf(subject)) {
      const text = triggerTextOf(skill);
      if (!text || skill.values?.when_to_use || skill.faults.some(({ kind }) => kind === 'description-lost')) continue;
      if (!lacksTriggerClause(text)) continue;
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
