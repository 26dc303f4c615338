import type { Entry } from '../../harnesses/context';
import type { Harness } from '../../harnesses/harness';
import { basename, dirname } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Measurement } from '../run/measure';

export interface LooseSkill {
  /** Absolute, as found. */
  path: string;
  file: SourceFile;
}

export function isSkillFile(path: string): boolean {
  return basename(path).toLowerCase() === 'skill.md';
}

export function readAs(harness: Harness, { path, file }: LooseSkill) {
  return harness.skills?.read(file, basename(dirname(path)));
}

/** A context that holds skills from outside any agent's folder, each as it would be if it were installed alone. */
export function measurePublished(agent: Measurement, skills: readonly LooseSkill[]): Measurement {
  const entries = skills.flatMap((skill): Entry[] => {
    const { file } = skill;
    const reading = readAs(agent.harness, skill);
    const common = { path: agent.workspace.display(skill.path), file, name: reading?.name };
    const body: Entry = {
      ...common,
      kind: 'skill',
      class: 'onDemand',
      reason: 'sent when the skill is used',
      text: file.slice(file.body),
      ranges: [file.body],
    };
    if (!reading?.listing) return [body];
    return [
      {
        ...common,
        kind: 'skill-listing',
        class: 'resident',
        reason: 'its line in the listing, once installed',
        text: reading.listing,
      },
      body,
    ];
  });
  return agent.withOnly(entries, []);
}
