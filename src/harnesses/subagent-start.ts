import type { Context, Entry, EntryKind } from './context';

export const INSTRUCTION_KINDS: readonly EntryKind[] = ['instructions', 'import', 'rule', 'memory'];
export const SKILL_LISTINGS: readonly EntryKind[] = ['skill-listing', 'command-listing'];

/** A subagent's own prompt, and the kinds of its parent's resident context that it gets too. */
export function inherited({ entries }: Context, subagent: Entry, kinds: readonly EntryKind[]): Entry[] {
  const { file, text } = subagent;
  const prompt = text === file?.text ? { ...subagent, text: file.slice(file.body) } : subagent;
  return [prompt, ...entries.filter((entry) => entry.class === 'resident' && kinds.includes(entry.kind))];
}
