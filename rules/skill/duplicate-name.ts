import { fieldRange } from '../../src/harnesses/front-matter-faults';
import { groupBy, uniqueBy } from '../../src/text/collections';
import { SOUND_SKILL, withFrontMatter } from '../example-files';
import { does, problemsOf } from '../faults';
import type { Problem, Rule, Subject } from '../rule';
import { SOURCES, sourceOf } from '../sources';
import { SKILL_PATH } from './reading/examples';

function* listedTwice({ context, harness }: Subject): Iterable<Problem> {
  const listed = context.entries.filter((entry) => entry.kind === 'skill-listing' && entry.class === 'resident');
  for (const [name, entries] of groupBy(listed, (entry) => entry.name)) {
    const twins = uniqueBy(entries, ({ file }) => file).sort((a, b) => +!a.installed - +!b.installed);
    const [first, ...others] = twins;
    for (const { file, installed, text } of others) {
      if (name === undefined || !file || installed) continue;
      yield {
        at: file,
        range: fieldRange(file, 'name'),
        message: (agents) =>
          `${does(agents, 'list')} this skill beside ${first?.path}, which has the same name, ${name}; neither wins`,
        help: 'Rename or delete one of the two.',
        affected: text,
        source: sourceOf(harness),
        key: name,
      };
    }
  }
}

const OTHER_RELEASE = withFrontMatter('name: release\ndescription: Drafts the notes. Use when asked for them.');

export const duplicateName: Rule = {
  name: 'skill/duplicate-name',
  summary: 'Two skills with one name load together',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.skillsClientGuide,
  why: 'Most agents keep one of the two without a message, each by its own order. Others list both, and the name no longer picks one.',
  limits:
    'Overriding a skill may be what you want. Links to one skill, and skills that never load together, give nothing.',
  aliases: ['AMB-DUPLICATE-NAME'],
  examples: () => [
    {
      bad: { [SKILL_PATH]: SOUND_SKILL, [`~/${SKILL_PATH}`]: OTHER_RELEASE },
      at: `${SKILL_PATH}:1`,
      good: { [SKILL_PATH]: SOUND_SKILL },
    },
    {
      bad: { '.agents/skills/a/SKILL.md': SOUND_SKILL, '.agents/skills/b/SKILL.md': OTHER_RELEASE },
      at: '.agents/skills/b/SKILL.md:2',
      good: { '.agents/skills/a/SKILL.md': SOUND_SKILL, '.agents/skills/b': { link: 'a' } },
    },
  ],
  check: (subject) =>
    subject.isPublished
      ? []
      : [
          ...problemsOf(
            subject,
            'name-taken',
            ({ cause }, agents) => `Not loaded by ${agents}: ${cause}`,
            () => ({ key: 'name-taken' }),
          ),
          ...listedTwice(subject),
        ],
};
