import type { Fault } from '../../src/harnesses/context';
import { holdsAny } from '../../src/harnesses/signs';
import { namersOf } from '../../src/project/namers';
import { relative } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import { SOUND_SKILL } from '../example-files';
import { does, problemsOf } from '../faults';
import { isReachedByPath } from '../reached-by-path';
import type { Problem, Rule, Subject } from '../rule';
import { SOURCES } from '../sources';

function asSentence(clause: string): string {
  return clause.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
}

/** In a repository of dotfiles, an agent's folder is the one that it reads in the home folder. */
function mirrorsHome({ workspace }: Subject): boolean {
  return holdsAny(workspace, workspace.root, ['.zshrc', '.bashrc', '.bash_profile', '.profile']);
}

/** Whether the agent gets the file in another way: by another name, in the home folder, or by its path. */
function worksAnyway(subject: Subject, file: SourceFile): boolean {
  return (
    subject.context.entries.some((entry) => entry.class === 'resident' && entry.file === file) ||
    (/^\.\w+\/[A-Z]+\.md$/.test(file.path) && mirrorsHome(subject)) ||
    (file.path.includes('skills/') && isReachedByPath(subject, file))
  );
}

/** Whether the file's new name would extend that of one which loads, as `commit-v1.mdc` does `commit.mdc`. */
function isEarlierCopy({ workspace }: Subject, { repair: [edit] = [] }: Fault): boolean {
  if (edit?.type !== 'move') return false;
  const shorter = edit.to.replace(/[-_. ][^-_. /]+(?=\.\w+$)/, '');
  return shorter !== edit.to && workspace.isFile(shorter);
}

function check(subject: Subject): Problem[] {
  const { workspace, context } = subject;
  const movedBy = ({ repair: [edit] = [] }: Fault) =>
    edit?.type === 'move' ? relative(workspace.root, edit.from) : '';
  const namers = namersOf(workspace, context.faults.filter(({ kind }) => kind === 'misplaced').map(movedBy));
  const problems = problemsOf(
    subject,
    'misplaced',
    ({ cause }, agents) => `${does(agents, 'ignore')} this file. ${asSentence(cause)}`,
    (fault) => {
      const namer = namers.get(movedBy(fault));
      if (isEarlierCopy(subject, fault)) return { proposal: undefined };
      return namer ? { help: `${fault.remedy} Then correct its path in ${namer}.`, proposal: undefined } : {};
    },
  );
  return problems.filter(({ at }) => typeof at === 'string' || !worksAnyway(subject, at));
}

export const misplaced: Rule = {
  name: 'load/misplaced',
  summary: "A file in an agent's folder under a name, or at a depth, that it does not read",
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.claudeSkills,
  why: 'Agents look for exact names at fixed depths, and ignore everything else without a message.',
  limits:
    'A name in the wrong case does load on a disk that ignores case, as is usual on macOS and Windows. A skill that the instructions lead to by its path is passed over. A file that another one names by its path is not moved by a patch.',
  examples: () => [
    {
      bad: { '.claude/skills/ops/release/SKILL.md': SOUND_SKILL },
      at: '.claude/skills/ops/release/SKILL.md:1',
      good: { '.claude/skills/release/SKILL.md': SOUND_SKILL },
    },
    {
      bad: { '.claude/skills/release.md': SOUND_SKILL },
      at: '.claude/skills/release.md:1',
      good: { '.claude/skills/README.md': SOUND_SKILL },
    },
    {
      bad: { '.claude/rules/sql.mdc': 'Name every constraint.\n' },
      at: '.claude/rules/sql.mdc:1',
      good: { '.claude/rules/sql.md': 'Name every constraint.\n' },
    },
  ],
  check,
};
