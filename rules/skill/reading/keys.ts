import { anyCase } from '../../../src/text/any-case';
import { closest } from '../../../src/text/suggest';
import type { CheckedSkill } from './skills';

export const STANDARD_KEYS = ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools'];

/** Keys that an agent documents beyond the standard ones. */
export const AGENT_KEYS = [
  'when_to_use',
  'argument-hint',
  'arguments',
  'disable-model-invocation',
  'user-invocable',
  'disallowed-tools',
  'model',
  'effort',
  'context',
  'agent',
  'background',
  'hooks',
  'paths',
  'shell',
];

/** Words in their own right, or other tools' keys, that lie an edit or two from a known key. */
const OTHER_WORDS = anyCase(
  /^(?:names|game|fame|same|note|date|time|page|type|mode|modes|models|module|modal|contexts?|contents?|contact|agents|books|tools|hook|path|parts|shells|skill|effect|export|argument|licenses|description[-_.]\w{2}(?:[-_]\w{2})?)$/,
);

const squeeze = (key: string) => key.toLowerCase().replace(/[-_ ]/g, '');

/** The known key that `key` misspells, unless the skill has that one too. */
export function meantKey(key: string, { values = {} }: CheckedSkill): string | undefined {
  const known = [...STANDARD_KEYS, ...AGENT_KEYS];
  if (known.includes(key) || OTHER_WORDS.test(key)) return undefined;
  const absent = known.filter((candidate) => !Object.hasOwn(values, candidate));
  return (
    absent.find((candidate) => squeeze(candidate) === squeeze(key)) ??
    (key === 'desc' && absent.includes('description') ? 'description' : closest(key, absent, key.length < 8 ? 1 : 2))
  );
}

/** Whether a required key is there under a wrong spelling, which has its own finding. */
export function isMisspelt(key: string, skill: CheckedSkill): boolean {
  return Object.keys(skill.values ?? {}).some((written) => meantKey(written, skill) === key);
}
