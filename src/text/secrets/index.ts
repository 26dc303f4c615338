import { assignments, authorizations, urlPasswords } from './assignments';
import { disguised } from './disguised';
import { labelledValues, logins, tableCells } from './labelled';
import type { Match, Secret } from './match';
import { knownTokens, privateKeys } from './shapes';

export type { Secret };

type Finder = (text: string) => Iterable<Match>;

/** Fingerprints are made from text that these have masked, so what they find must not change. */
const FINGERPRINT_FINDERS: Finder[] = [privateKeys, knownTokens, urlPasswords, authorizations, assignments];
const PLAIN_FINDERS: Finder[] = [...FINGERPRINT_FINDERS, labelledValues, logins, tableCells];
const ALL_FINDERS: Finder[] = [
  ...PLAIN_FINDERS,
  (text) => disguised(text, (plain) => findMatches(plain, PLAIN_FINDERS)),
];

/** In order and without overlaps. Where two finders see one value, the more specific one judges it. */
function findMatches(text: string, finders: Finder[]): Match[] {
  if (text.length < 10) return [];
  const all = finders.flatMap((find) => [...find(text)]);
  const matches: Match[] = [];
  for (const match of all.sort((a, b) => a.start - b.start)) {
    const last = matches.at(-1);
    if (last && match.start < last.end) last.end = Math.max(last.end, match.end);
    else matches.push(match);
  }
  return matches;
}

/** All that is worth hiding. */
export function possibleSecrets(text: string): Match[] {
  return findMatches(text, ALL_FINDERS);
}

/** Credentials that are very likely real, in order. */
export function findSecrets(text: string): Secret[] {
  return possibleSecrets(text).flatMap(({ doubtful, ...secret }) => (doubtful ? [] : [secret]));
}

function mask(text: string, matches: Match[], keepsLines: boolean): string {
  let masked = '';
  let from = 0;
  for (const { start, end, kind } of matches) {
    const lineBreaks = keepsLines ? text.slice(start, end).replace(/[^\n]+/g, '') : '';
    masked += `${text.slice(from, start)}[masked ${kind}]${lineBreaks}`;
    from = end;
  }
  return masked + text.slice(from);
}

/** Replaces credentials by `[masked KIND]`, including the weak passwords and sample keys that `findSecrets` passes over. */
export function maskSecrets(text: string): string {
  return mask(text, possibleSecrets(text), false);
}

/** Like `maskSecrets`, but every line keeps its number, also after a private key. */
export function maskSecretsKeepingLines(text: string): string {
  return mask(text, possibleSecrets(text), true);
}

/** For text that is hashed and never shown. */
export function maskForFingerprint(text: string): string {
  return mask(text, findMatches(text, FINGERPRINT_FINDERS), false);
}
