import { SOUND_SKILL, withFrontMatter } from '../../example-files';
import type { Example } from '../../rule';

export const SKILL_PATH = '.claude/skills/release/SKILL.md';
export const DESCRIPTION = 'description: Publishes a version. Use when asked to release.';

/** A skill whose front matter has a fault on `line`, and a sound one. */
export function headerExample(yaml: string, line: number): Example {
  return {
    bad: { [SKILL_PATH]: withFrontMatter(yaml) },
    at: `${SKILL_PATH}:${line}`,
    good: { [SKILL_PATH]: SOUND_SKILL },
  };
}
