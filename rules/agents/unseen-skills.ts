import { plural } from '../../src/text/words';
import { basename, dirname } from '../../src/workspace/paths';
import { SOUND_SKILL } from '../example-files';
import type { Rule } from '../rule';
import { SOURCES, sourceOf } from '../sources';
import { byFolder, namesOf, skillsMissedBy } from './listed-skills';

export const unseenSkills: Rule = {
  name: 'agents/unseen-skills',
  summary: 'Skills that one agent lists, in a folder where another never looks',
  severity: 'info',
  evidence: 'enforced',
  source: SOURCES.skillsClientGuide,
  why: 'No skills folder is read by every agent, so a skill that works in one is simply absent in the next.',
  limits:
    'The skills may be meant for one agent. AGENTS.md alone counts as a sign of Codex, though many agents read it.',
  examples: () => [
    {
      bad: { '.claude/skills/release/SKILL.md': SOUND_SKILL, 'GEMINI.md': 'Use tabs.\n' },
      at: '.claude/skills/release/SKILL.md:1',
      good: {
        '.claude/skills/release/SKILL.md': SOUND_SKILL,
        '.gemini/skills': { link: '../.claude/skills' },
        'GEMINI.md': 'Use tabs.\n',
      },
    },
  ],
  check(subject) {
    const missed = skillsMissedBy(subject);
    const met = new Set(missed.length > 0 ? subject.context.entries.map(({ file }) => file) : []);
    const [ownFolder] = subject.harness.skills?.folders ?? [];
    // A folder that git ignores is filled by a setup step, and is absent from a fresh clone by design.
    const isGenerated = (path: string) => subject.workspace.tree.isIgnored(`${ownFolder}/${basename(dirname(path))}/`);
    return byFolder(missed.filter(({ file, path }) => !met.has(file) && !isGenerated(path))).map((skills) => {
      const [{ file, folder, lister }] = skills;
      return {
        at: file,
        range: file.lineAround(0),
        message: (agents) =>
          `Never seen by ${agents}: ${plural(skills.length, 'skill')} in ${folder} that ${lister.harness.label} lists (${namesOf(skills)})`,
        help: `To share ${skills.length === 1 ? 'it, link its folder' : 'them, link their folders'} into ${ownFolder}/.`,
        affected: skills.map(({ text }) => text).join(''),
        key: folder,
        source: sourceOf(subject.harness),
      };
    });
  },
};
