import { plural } from '../../src/text/words';
import { basename, dirname } from '../../src/workspace/paths';
import { SOUND_SKILL } from '../example-files';
import { does } from '../faults';
import type { Rule, Subject } from '../rule';
import { SOURCES, sourceOf } from '../sources';
import { isOnlyFor, isShownOnlyByInstaller, pointsTo } from './in-use';
import { byFolder, type ListedSkill, namesOf, skillsMissedBy } from './listed-skills';

/** Whether most are one agent's copies of a library that the repository publishes, and that others get by installing it. */
function areCopiesOfLibrary({ workspace }: Subject, skills: ListedSkill[]): boolean {
  const originals = new Set(
    workspace.tree.named('SKILL.md').flatMap((path) => (/(?:^|\/)\./.test(path) ? [] : basename(dirname(path)))),
  );
  const copies = skills.filter(({ file, path }) => file.path === path && originals.has(basename(dirname(path))));
  return copies.length * 2 > skills.length;
}

export const unseenSkills: Rule = {
  name: 'agents/unseen-skills',
  summary: 'One agent lists skills from a folder where another never looks',
  severity: 'info',
  evidence: 'enforced',
  source: SOURCES.skillsClientGuide,
  why: 'No skills folder is read by every agent, so a skill that works in one is simply absent in the next.',
  limits:
    'The skills may be meant for one agent. AGENTS.md alone counts as a sign of Codex, unless it serves the agent that lists them. Skills that the instructions name by path, and copies of a library that the repository publishes, are passed over.',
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
    const missed = isShownOnlyByInstaller(subject) ? [] : skillsMissedBy(subject);
    const met = new Set(missed.length > 0 ? subject.context.entries.map(({ file }) => file) : []);
    const [ownFolder] = subject.harness.skills?.folders ?? [];
    // A folder that git ignores is filled by a setup step, and is absent from a fresh clone by design.
    const isGenerated = (path: string) => subject.workspace.tree.isIgnored(`${ownFolder}/${basename(dirname(path))}/`);
    const unseen = byFolder(
      missed.filter(({ file, path }) => !met.has(file) && !isGenerated(path) && !pointsTo(subject, path)),
    ).filter((skills) => !areCopiesOfLibrary(subject, skills) && !isOnlyFor(subject, skills[0].lister));
    return unseen.map((skills) => {
      const [{ file, folder, lister }] = skills;
      return {
        at: file,
        range: file.lineAround(0),
        message: (agents) =>
          `${does(agents, 'do not see')} ${plural(skills.length, 'skill')} in ${folder} that ${lister.harness.label} lists (${namesOf(skills)})`,
        help: `To share ${skills.length === 1 ? 'it, link its folder' : 'them, link their folders'} into ${ownFolder}/.`,
        affected: skills.map(({ text }) => text).join(''),
        key: folder,
        source: sourceOf(subject.harness),
      };
    });
  },
};
