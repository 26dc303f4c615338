/** A SKILL.md, or a subagent, for a rule's examples. */
export function withFrontMatter(yaml: string, body = 'Tag the commit, then publish it.\n'): string {
  return `---\n${yaml}\n---\n${body}`;
}

export const SOUND_SKILL = withFrontMatter(
  'name: release\ndescription: Publishes a version. Use when asked to release.',
);

/** Distinct lines, to fill a file up to a limit. */
export function numberedLines(count: number, text: string): string {
  return Array.from({ length: count }, (_, index) => `- ${index + 1}: ${text}\n`).join('');
}
