import { plural } from '../../src/text/words';
import { basename, dirname } from '../../src/workspace/paths';
import { SOUND_SKILL } from '../example-files';
import type { Rule, Subject } from '../rule';
import { SOURCES, sourceOf } from '../sources';
import { mayBeUnused, projectEntries } from './in-use';
import { byFolder, type ListedSkill, namesOf, skillsMissedBy } from './listed-skills';

/** Whether most are one agent's copies of a library that the repository publishes, and that others get by installing it. */
function areCopiesOfLibrary({ workspace }: Subject, skills: ListedSkill[]): boolean {
  const originals = new Set(
    workspace.tree.named('SKILL.md').flatMap((path) => (/(?:^|\/)\./.test(path) ? [] : basename(dirname(path)))),
  );
  const copies = skills.filter(({ file, path }) => file.path === path && originals.has(basename(dirname(path))));
  return copies.length * 2 > skills.length;
}

/** AGENTS.md is no sign of a second agent when it is the own file of the one that lists the skills. */
function isOnlyForLister(subject: Subject, { lister }: ListedSkill): boolean {
  const paths = projectEntries(lister, ['instructions']).map(({ path }) => path);
  // An agent that only falls back on it reads no other file beside it.
  const isOwn = paths.length > 1 || lister.harness.places.instructions[0] === 'AGENTS.md';
  return isOwn && paths.includes('AGENTS.md') && mayBeUnused(subject);
}

export const unseenSkills: Rule = {
  name: 'agents/unseen-skills',
  summary: 'Skills that one agent lists, in a folder where another never looks',
  severity: 'info',
  evidence: 'enforced',
  source: SOURCES.skillsClientGuide,
  why: 'No skills folder is read by every agent, so a skill that works in one is simply absent in the next.',
  limits:
    'The skills may be meant for one agent. AGENTS.md alone counts as a sign of Codex, unless it serves the agent that lists them. Copies of a library that the repository publishes are passed over.',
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
    const unseen = byFolder(missed.filter(({ file, path }) => !met.has(file) && !isGenerated(path))).filter(
      (skills) => !areCopiesOfLibrary(subject, skills) && !isOnlyForLister(subject, skills[0]),
    );
    return unseen.map((skills) => {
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
