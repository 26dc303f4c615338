import type { KeptFile, Reference } from '../outline/reference';
import type { ShrunkOutline } from '../outline/shrink';
import { plural } from '../text/words';
import type { Tokenizer } from '../tokens';
import { inertLine, inertText } from './terminal';

function keptText({ path, lineCount, text }: KeptFile): string {
  const body = text === '' || text.endsWith('\n') ? text : `${text}\n`;
  return `${inertLine(path)} (${plural(lineCount, 'line')}, whole)\n${inertText(body)}`;
}

function outlineText({ path, language, shows, lineCount, imports, lines, omitted }: ShrunkOutline): string {
  if (shows === 'nothing') return `${inertLine(path)} (binary)\n`;
  const traits = [language, plural(lineCount, 'line'), omitted.lines + omitted.imports > 0 && 'shortened'];
  const rows = [`${inertLine(path)} (${traits.filter(Boolean).join(', ')})`];
  if (imports.length > 0) rows.push(inertLine(`imports: ${imports.join(', ')}${omitted.imports > 0 ? ', …' : ''}`));
  for (const { line, text } of lines) rows.push(`${line}: ${inertText(text)}`);
  return `${rows.join('\n')}\n`;
}

export function referenceText({ kept, outlines }: Reference): string {
  return [...kept.map(keptText), ...outlines.map(outlineText)].join('\n');
}

function filesOf({ kept, outlines }: Reference): object[] {
  return [
    ...kept.map(({ path, lineCount, text }) => ({ path, lines: lineCount, shows: 'whole', text })),
    ...outlines.map(({ path, language, shows, lineCount, imports, lines, omitted }) => ({
      path,
      language,
      lines: lineCount,
      shows,
      imports,
      outline: lines.map(({ line, text }) => ({ line, text })),
      omitted,
    })),
  ];
}

export function referenceJson(reference: Reference, tokenizer: Tokenizer, budget?: number): string {
  const tokens = tokenizer.count(referenceText(reference));
  const { id, exact } = tokenizer;
  return JSON.stringify(
    { schemaVersion: 1, tokenizer: { id, exact }, budget: budget ?? null, tokens, files: filesOf(reference) },
    null,
    2,
  );
}
