import { formatNumber } from '../text/words';
import type { Tokenizer } from '../tokens';
import type { Model } from '../tokens/models';
import { table } from './table';
import { type Colors, inertLine } from './terminal';

export interface Counts {
  files: { path: string; tokens: number }[];
  total: number;
  tokenizer: Tokenizer;
}

export function countsAsJson({ files, total, tokenizer: { id, exact, accuracy } }: Counts): string {
  return JSON.stringify({ files, total, tokenizer: { id, exact, accuracy } }, null, 2);
}

function shareOfWindow(total: number, { name, window }: Model): string {
  const percent = (total / window) * 100;
  const share = total > 0 && percent < 0.1 ? 'under 0.1' : formatNumber(Number(percent.toFixed(1)));
  return `${share}% of the ${formatNumber(window)}-token window of ${inertLine(name)}`;
}

export function countsAsText({ files, total, tokenizer }: Counts, model: Model | undefined, colors: Colors): string {
  if (files.length === 0) return '';
  const rows = files.map(({ path, tokens }) => [formatNumber(tokens), inertLine(path)]);
  if (files.length > 1) rows.push([colors.bold(formatNumber(total)), colors.bold('total')]);
  const lines = [...table(rows, 'rl'), colors.dim(`${tokenizer.label} tokens, ${tokenizer.accuracy}`)];
  if (model) lines.push(colors.dim(shareOfWindow(total, model)));
  return lines.join('\n');
}
