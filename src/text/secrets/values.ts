import type { Match } from './match';

const PLACEHOLDER_WORD = /your|xxxx|placeholder|change.?(?:me|this)|replace|redacted|\.\.\.|…|\*\*\*/i;
const SAMPLE_WORD = /example|sample|dummy|fake|abcdef|123456|abc123|a1b2c3|0{8}|deadbeef/i;
const REFERENCE = /^[$%<{[(@~]|^\.{0,2}\/[a-z._-]+\/|\$[{(]|\{\{|:\/\/|^(?:env|file|secrets?|vault|arn)[:.]/i;
const CODE = /^[\w$.?!]+[([<]|^[A-Za-z_$][\w$]*(?:[?!]?\.[A-Za-z_$][\w$]{0,30})+[)}\]!]*$/;
export const DEFAULT_PASSWORD =
  /^(?:my|db|dev|test|local|app|super|top|secure|strong)?[_-]?(?:p[a@]ss(?:w[o0]r?d)?|pwd?|secret|token|key|postgres|mysql|redis|root|admin|guest|user|test|dev|minioadmin|x-oauth-basic)[_-]?\d{0,4}!?$/i;
// The ends of keys that Stripe, jwt.io and Azure's storage emulator print in their manuals.
const DOCUMENTED_ENDINGS = ['T1zdp7dc', 'V_adQssw5c', 'KBHBeksoGMGw=='];

/** Bits per character. */
export function entropy(value: string): number {
  const counts = new Map<string, number>();
  for (const character of value) counts.set(character, (counts.get(character) ?? 0) + 1);
  let bits = 0;
  for (const count of counts.values()) bits -= (count / value.length) * Math.log2(count / value.length);
  return bits;
}

export function isSample(value: string): boolean {
  return SAMPLE_WORD.test(value) || DOCUMENTED_ENDINGS.some((ending) => value.endsWith(ending));
}

function shareInWords(value: string): number {
  return (value.match(/[A-Z]?[a-z]{4,}|(?<![A-Za-z\d])[A-Z]{4,}(?![A-Za-z\d])/g) ?? []).join('').length / value.length;
}

/** Words too short to be told from chance, each between separators: `this_is_a_bad_key_1`. */
function isPhrase(value: string): boolean {
  const parts = value.split(/[_.-]/);
  const words = parts.filter((part) => /^[a-z]+$/.test(part) && /[aeiouy]/.test(part));
  return words.length >= 4 && parts.every((part) => /^(?:[a-z]{1,12}|\d{1,6})$/.test(part));
}

/** Generated values mix letters and digits in short runs; names and phrases consist mostly of words. */
export function looksGenerated(value: string): boolean {
  if (value.length < 12 || entropy(value) < 3 || !/\d/.test(value) || !/[a-z]/i.test(value)) return false;
  if (/^[\da-f-]+$/i.test(value)) return value.length >= 20;
  return !isPhrase(value) && shareInWords(value) < (/^[a-z\d]+$/.test(value) && value.length >= 24 ? 0.8 : 0.5);
}

/** A chosen password, or a generated value that happens to have no digit or to spell words. */
function mayBeSecret(value: string, isPassword: boolean): boolean {
  if (/\d/.test(value)) return /[a-z]/i.test(value) && (isPassword || value.length >= 16);
  return value.length >= 16 && /[a-z]/.test(value) && /[A-Z]/.test(value) && shareInWords(value) < 0.4;
}

export function standsForSecret(value: string): boolean {
  return PLACEHOLDER_WORD.test(value) || REFERENCE.test(value) || /^[A-Z]+(?:_[A-Z\d]+)*$/.test(value);
}

/** Judges a value that its surroundings call a credential. */
export function* judgeValue(value: string, start: number, isPassword: boolean, isQuoted: boolean): Iterable<Match> {
  if (standsForSecret(value) || DEFAULT_PASSWORD.test(value) || (!isQuoted && CODE.test(value))) return;
  const generated = looksGenerated(value);
  if (!generated && !mayBeSecret(value, isPassword)) return;
  // Contract addresses and publishable keys are public by design.
  const isPublic = /^(?:0x[\da-fA-F]{40}$|pk[_.-]|phc_)/.test(value);
  const doubtful = !generated || isPublic || isSample(value) || (!isPassword && value.length < 16);
  yield { start, end: start + value.length, kind: isPassword ? 'password' : 'secret value', doubtful };
}
