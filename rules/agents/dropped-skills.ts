import type { Fault } from '../../src/harnesses/context';
import { plural } from '../../src/text/words';
import { basename, dirname } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import { withFrontMatter } from '../example-files';
import { does } from '../faults';
import type { Problem, Rule } from '../rule';
import { SOURCES, sourceOf } from '../sources';
import { severityFor } from './in-use';
import { byFolder, namesOf, skillsMissedBy } from './listed-skills';

function withHint(hint: string) {
  return {
    '.github/copilot-instructions.md': 'Use tabs.\n',
    '.claude/skills/release/SKILL.md': withFrontMatter(
      `name: release\ndescription: Use when asked to release.\nargument-hint: ${hint}`,
    ),
  };
}

function isOnName(file: SourceFile, { range }: Fault): boolean {
  return !!range && /^name\b/.test(file.slice(file.lineAround(range.start)));
}

export const droppedSkills: Rule = {
  name: 'agents/dropped-skills',
  summary: 'One agent lists a skill, and another reads it from the same folder and drops it',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.skillsClientGuide,
  why: "Some agents also read another agent's skills folder, with a stricter parser. What fails it is dropped without a message.",
  limits:
    'It names the cause for the first skill of a folder; `ctxtare why` gives it for each. Those who use the second agent may not need these skills.',
  examples: () => [
    { bad: withHint('[version]'), at: '.claude/skills/release/SKILL.md:4', good: withHint('"[version]"') },
  ],
  check(subject) {
    const { harness, context } = subject;
    const dropped = new Set(context.entries.filter((entry) => entry.class === 'dropped').map(({ file }) => file));
    const refused = skillsMissedBy(subject).flatMap((skill) => {
      const reading = dropped.has(skill.file)
        ? harness.skills?.read(skill.file, basename(dirname(skill.path)))
        : undefined;
      const [fault] = reading?.status === 'rejected' ? reading.faults : [];
      return fault ? { ...skill, fault } : [];
    });
    return byFolder(refused).map((skills): Problem => {
      const [{ file, folder, lister, fault, name }] = skills;
      const edits = skills.flatMap((skill) => skill.fault.repair ?? []);
      const which =
        skills.length === 1 ? '' : ` ${plural(skills.length, 'skill')} in ${folder} (${namesOf(skills)}). In ${name},`;
      return {
        at: file,
        range: fault.range,
        message: (agents) => `${does(agents, 'drop')} what ${lister.harness.label} lists:${which} ${fault.cause}`,
        help: fault.remedy,
        affected: skills.map(({ text }) => text).join(''),
        key: folder,
        // A name is the owner's choice, and may be meant for the first agent alone.
        severity: fault.mayBeMeant || (edits.length === 0 && isOnName(file, fault)) ? 'info' : severityFor(subject),
        source: sourceOf(harness, fault.recording),
        proposal: edits.length > 0 ? { action: 'repair', type: 'statement', edits } : undefined,
      };
    });
  },
};
