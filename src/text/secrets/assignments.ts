import { type Match, spanOf } from './match';
import { DEFAULT_PASSWORD, isSample, judgeValue, looksGenerated, standsForSecret } from './values';

const URL_PASSWORD = /:\/\/([^\s:/@'"`]{0,100}):([^\s/'"`]{1,200})@([\w.[\]-]{1,255})/dg;
const AUTHORIZATION = /\b(?:Bearer|Authorization["']?: ?["']?(?:Basic|Token)) {1,4}([\w.~+/-]{16,}={0,2})/dgi;
const ASSIGNMENT =
  /(?:(pass(?:word|wd|phrase)|[_-]pwd|_pass)|secret(?:[_-]?key)?(?:_base)?|(?<!sealed_|public_?key|page_?|next_?)token|credentials?|(?:api|access|account|auth|private|client|license|signing|encryption|master|service|role)[ _-]?key)(?:\\?["'`]|\*\*)?(?:[ \t]{0,8}(?::=|=>|[:=](?![:=]))(?:\*\*)?[ \t]{0,8}| is | (?=["'`]))(\\?["'`])?([^\s"'`\\,;]{6,})/dgi;
const NAMES_A_SECRET = /pass|pwd|secret|token|credential|key/i;
const LOCAL_HOST =
  /^(?:[^.]+|127\.[\d.]+|0\.0\.0\.0|(?:.+\.)?example\.\w+|.+\.(?:localhost|local|test|docker\.internal))$/i;

export function* urlPasswords(text: string): Iterable<Match> {
  for (const match of text.matchAll(URL_PASSWORD)) {
    const [, user = '', password = '', host = ''] = match;
    if (standsForSecret(password) || DEFAULT_PASSWORD.test(password) || password === user) continue;
    // The digits of an escape are not the password's.
    const plain = password.replace(/%[\da-f]{2}/gi, '_');
    const isChosen = plain.length >= 8 && /\d/.test(plain) && !LOCAL_HOST.test(host);
    const doubtful = isSample(plain) || !(isChosen || looksGenerated(plain));
    yield { ...spanOf(match, 2), kind: 'password in a URL', doubtful };
  }
}

export function* authorizations(text: string): Iterable<Match> {
  for (const match of text.matchAll(AUTHORIZATION)) {
    const value = match[1] ?? '';
    if (standsForSecret(value) || !/\d|=$/.test(value)) continue;
    const doubtful = isSample(value) || !looksGenerated(value) || value.length < 20;
    yield { ...spanOf(match, 1), kind: 'authorization token', doubtful };
  }
}

export function* assignments(text: string): Iterable<Match> {
  if (!NAMES_A_SECRET.test(text)) return;
  for (const match of text.matchAll(ASSIGNMENT)) {
    const [, passwordName, quote, written = ''] = match;
    const value = quote ? written : written.replace(/&\w+=.*|(?<![.)}\]])[.)}\]]{1,2}$/, '');
    yield* judgeValue(value, spanOf(match, 3).start, passwordName !== undefined, quote !== undefined);
  }
}
