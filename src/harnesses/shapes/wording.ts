import { isRecord } from '../../text/collections';
import { formatNumber, shorten } from '../../text/words';
import type { Shape } from './shape';

/** The keys and list positions that lead to a value. */
export type KeyPath = readonly (string | number)[];

/** `hooks.Stop[0].matcher`. */
export function nameOf(path: KeyPath): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${shorten(step, 60)}`));
  return `\`${steps.join('').replace(/^\./, '')}\``;
}

export function alternatives(words: readonly string[]): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} or ${words.at(-1)}`;
}

export function quoted(value: string): string {
  return JSON.stringify(shorten(value, 40));
}

/** The type of a value. Its text stays out, since a config may hold credentials. */
export function typeOf(value: unknown): string {
  if (value === null) return 'empty';
  if (Array.isArray(value)) return 'a list';
  if (value instanceof Date) return 'a date';
  if (isRecord(value)) return 'an object';
  return typeof value === 'boolean' ? String(value) : `a ${typeof value}`;
}

const PLURALS: Partial<Record<Shape['type'], string>> = { text: 'strings', object: 'objects', tagged: 'objects' };

/** Completes "it must be …". */
export function formOf(shape: Shape): string {
  switch (shape.type) {
    case 'any':
      return 'any value';
    case 'null':
      return 'empty';
    case 'flag':
      return 'true or false';
    case 'text':
      return shape.form?.noun ?? 'a string';
    case 'choice':
      return alternatives(shape.values.map(quoted));
    case 'number': {
      const bounds = Object.entries({ above: shape.above, 'of at least': shape.least, 'of at most': shape.most })
        .flatMap(([words, bound]) => (bound === undefined ? [] : ` ${words} ${formatNumber(bound)}`))
        .join(' and');
      return `a ${shape.isWhole ? 'whole ' : ''}number${bounds}`;
    }
    case 'list':
      return PLURALS[shape.items.type] ? `a list of ${PLURALS[shape.items.type]}` : 'a list';
    case 'either':
      return alternatives([...new Set(shape.options.filter(({ type }) => type !== 'null').map(formOf))]);
    case 'object':
      return shape.required ? `an object with ${shape.required.map((key) => `\`${key}\``).join(' and ')}` : 'an object';
    case 'tagged':
      return 'an object';
  }
}
