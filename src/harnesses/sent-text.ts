import type { Entry } from './context';

/** The resident entries as one text, with their wrapping, and with each import where the agent splices it in. */
export function sentText(entries: readonly Entry[]): string {
  const pending = entries.filter((entry) => entry.class === 'resident').reverse();
  const parts: string[] = [];
  const writeNext = () => {
    const { text = '', wrap: [before, after] = ['', ''], importsAt = [] } = pending.pop() ?? {};
    let written = 0;
    parts.push(before);
    for (const offset of importsAt) {
      parts.push(text.slice(written, offset));
      written = offset;
      writeNext();
    }
    parts.push(text.slice(written), after);
  };
  while (pending.length > 0) writeNext();
  return parts.join('');
}
