import { fieldRange } from '../../src/harnesses/front-matter-faults';
import { isSyncedCopy } from '../../src/project/synced-copies';
import { basename, dirname } from '../../src/workspace/paths';
import { withFrontMatter } from '../example-files';
import { does } from '../faults';
import type { Rule } from '../rule';
import { SOURCES, sourceOf } from '../sources';
import { otherAgents, severityFor } from './in-use';
import { byFolder, listedSkills, namesOf } from './listed-skills';

const KEY = 'disable-model-invocation';
const DEPLOY = {
  '.claude/skills/deploy/SKILL.md': withFrontMatter(`name: deploy\ndescription: Use to deploy.\n${KEY}: true`),
};

export const manualSkills: Rule = {
  name: 'agents/manual-skills',
  summary: 'Only the user may start a skill in one agent, and another offers it to the model',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.claudeSkills,
  why: 'Not every agent knows `disable-model-invocation`. The others list the skill, pay for its description and let the model start it.',
  limits: 'The model may never choose the skill.',
  examples: () => [
    {
      bad: { ...DEPLOY, 'opencode.json': '{}' },
      at: '.claude/skills/deploy/SKILL.md:4',
      good: { ...DEPLOY, 'opencode.json': '{ "permission": { "skill": { "deploy": "deny" } } }' },
    },
  ],
  check(subject) {
    const others = otherAgents(subject);
    const marked =
      others.length > 0 ? listedSkills(subject.workspace, subject).filter(({ file }) => file.text.includes(KEY)) : [];
    const offered = marked.filter(({ file, path }) =>
      others.some(
        ({ harness, context }) =>
          context.entries.some((entry) => entry.file === file && entry.class === 'onDemand') &&
          harness.skills?.read(file, basename(dirname(path))).status === 'hidden',
      ),
    );
    return byFolder(offered).map((skills) => {
      const [{ file, folder, switchOff }] = skills;
      return {
        at: file,
        range: fieldRange(file, KEY),
        message: (agents) => `${does(agents, 'offer')} ${namesOf(skills)} to the model in spite of \`${KEY}\``,
        help: `Switch ${skills.length === 1 ? 'it' : 'each'} off for ${subject.harness.label} too: ${switchOff}.`,
        affected: skills.map(({ text }) => text).join(''),
        key: folder,
        // The key in an installed copy is its maker's wish, not the owner's.
        severity: skills.every((own) => isSyncedCopy(subject.workspace, own.file)) ? 'info' : severityFor(subject),
        source: sourceOf(subject.harness),
      };
    });
  },
};
