import { formatNumber, listOf } from '../../../src/text/words';
import { lengthOf } from './skills';

const LONGEST_NAME = 64;

/** Names are compared and measured in this form. */
export function normalName(name: string): string {
  return name.trim().normalize('NFKC');
}

/** How a normalised name breaks the specification, as clauses that follow "it". */
export function nameFaults(name: string): string[] {
  if (name.length <= LONGEST_NAME && /^[a-z\d]+(?:-[a-z\d]+)*$/.test(name)) return [];
  const length = lengthOf(name);
  const foreign = [...new Set(name.replace(/[\p{L}\p{N}-]+/gu, ''))].map((mark) =>
    mark === ' ' ? 'a space' : JSON.stringify(mark),
  );
  return [
    length > LONGEST_NAME && `has ${formatNumber(length)} characters, over the ${LONGEST_NAME} allowed`,
    name !== name.toLowerCase() && 'has capital letters',
    foreign.length > 0 && `contains ${listOf(foreign, 3)}`,
    (name.startsWith('-') || name.endsWith('-')) && 'starts or ends with a hyphen',
    name.includes('--') && 'has two hyphens in a row',
  ].filter((fault) => fault !== false);
}

/** The nearest name of the right form, which may still be empty or too long. */
export function slugOf(name: string): string {
  return (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-');
}
