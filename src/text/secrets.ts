export interface Secret {
  start: number;
  end: number;
  /** A noun for messages, such as "GitHub token". */
  kind: string;
}

/** A doubtful match is worth hiding, which costs little, but not worth a finding. */
interface Match extends Secret {
  doubtful: boolean;
}

// Each shape may start only where a word starts, which keeps the search linear.
const TOKEN_SHAPES: readonly (readonly [kind: string, prefix: string, body: string])[] = [
  ['Anthropic API key', 'sk-ant-(?:[a-z]{3,5}\\d\\d-)?', '[\\w-]{20,}'],
  ['OpenAI API key', 'sk-(?:proj|svcacct|admin)-', '[\\w-]{20,}'],
  ['API key', 'sk-(?:or-v1-)?', '[A-Za-z0-9]{20,}'],
  ['GitHub token', 'gh[pousr]_', '[A-Za-z0-9]{30,}'],
  ['GitHub token', 'github_pat_', '\\w{40,}'],
  ['GitLab token', 'gl(?:pat|dt|rt|ptt)-', '[\\w-]{20,}'],
  ['AWS access key', 'A[KS]IA', '[A-Z0-9]{16}\\b'],
  ['Google API key', 'AIza', '[\\w-]{35,}'],
  ['Google OAuth secret', '(?:GOCSPX-|ya29\\.)', '[\\w-]{28,}'],
  ['Slack token', '(?:xox[abeprs]|xapp)-(?=\\d)', '[A-Za-z0-9-]{20,}'],
  ['Slack webhook', 'hooks\\.slack\\.com/services/', 'T\\w{6,12}/B\\w{6,12}/\\w{20,}'],
  ['Discord webhook', 'discord(?:app)?\\.com/api/webhooks/', '\\d{17,20}/[\\w-]{60,}'],
  ['Stripe key', '(?:[sr]k_(?:live|test)|whsec)_', '[A-Za-z0-9]{20,}'],
  ['npm token', 'npm_', '[A-Za-z0-9]{36,}'],
  ['PyPI token', 'pypi-AgE', '[\\w-]{50,}'],
  ['Hugging Face token', 'hf_', '[A-Za-z0-9]{34,}'],
  ['SendGrid key', 'SG\\.', '[\\w-]{22}\\.[\\w-]{43}'],
  ['API key', '(?:gsk_|xai-|pplx-|lin_api_|ntn_|sbp_|do[opr]_v1_|shp(?:at|ss|ca)_|r8_|dapi)', '[A-Za-z0-9]{32,}'],
  ['API key', '(?:dckr_pat_|hvs\\.|figd_|sb_secret_)', '[\\w-]{27,}'],
  ['JSON web token', 'eyJ', '[\\w-]{10,}\\.eyJ[\\w-]{10,}\\.[\\w-]{20,}'],
];
let tokenPattern: RegExp | undefined;
/** Every shape holds such a run. Like NAMES_A_SECRET, it spares most runs compiling a long pattern. */
const LONG_RUN = /(?<![\w-])[\w-]{20}/;

const KEY_HEADER = /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
const URL_PASSWORD = /:\/\/([^\s:/@'"`]{0,100}):([^\s/'"`]{1,200})@([\w.[\]-]{1,255})/dg;
const AUTHORIZATION = /\b(?:Bearer|Authorization["']?: ?["']?(?:Basic|Token)) {1,4}([\w.~+/-]{16,}={0,2})/dgi;
const ASSIGNMENT =
  /(?:(pass(?:word|wd|phrase)|[_-]pwd|_pass)|secret(?:[_-]?key)?(?:_base)?|(?<!sealed_|public_?key|page_?|next_?)token|credentials?|(?:api|access|account|auth|private|client|license|signing|encryption|master|service|role)[ _-]?key)(?:\\?["'`]|\*\*)?(?:[ \t]{0,8}(?::=|=>|[:=](?![:=]))(?:\*\*)?[ \t]{0,8}| is | (?=["'`]))(\\?["'`])?([^\s"'`\\,;]{6,})/dgi;
const NAMES_A_SECRET = /pass|pwd|secret|token|credential|key/i;

const PLACEHOLDER_WORD = /your|xxxx|placeholder|change.?(?:me|this)|replace|redacted|\.\.\.|…|\*\*\*/i;
const SAMPLE_WORD = /example|sample|dummy|fake|abcdef|123456|abc123|a1b2c3|0{8}|deadbeef/i;
const REFERENCE = /^[$%<{[(@~]|^\.{0,2}\/[a-z._-]+\/|\$[{(]|\{\{|:\/\/|^(?:env|file|secrets?|vault|arn)[:.]/i;
const CODE = /^[\w$.?!]+[([<]|^[A-Za-z_$][\w$]*(?:[?!]?\.[A-Za-z_$][\w$]{0,30})+[)}\]!]*$/;
const DEFAULT_PASSWORD =
  /^(?:my|db|dev|test|local|app|super|top|secure|strong)?[_-]?(?:p[a@]ss(?:w[o0]r?d)?|pwd?|secret|token|key|postgres|mysql|redis|root|admin|guest|user|test|dev|minioadmin|x-oauth-basic)[_-]?\d{0,4}!?$/i;
const LOCAL_HOST =
  /^(?:[^.]+|127\.[\d.]+|0\.0\.0\.0|(?:.+\.)?example\.\w+|.+\.(?:localhost|local|test|docker\.internal))$/i;
// The ends of keys that Stripe, jwt.io and Azure's storage emulator print in their manuals.
const DOCUMENTED_ENDINGS = ['T1zdp7dc', 'V_adQssw5c', 'KBHBeksoGMGw=='];

/** Bits per character. */
function entropy(value: string): number {
  const counts = new Map<string, number>();
  for (const character of value) counts.set(character, (counts.get(character) ?? 0) + 1);
  let bits = 0;
  for (const count of counts.values()) bits -= (count / value.length) * Math.log2(count / value.length);
  return bits;
}

function isSample(value: string): boolean {
  return SAMPLE_WORD.test(value) || DOCUMENTED_ENDINGS.some((ending) => value.endsWith(ending));
}

function shareInWords(value: string): number {
  return (value.match(/[A-Z]?[a-z]{4,}|(?<![A-Za-z\d])[A-Z]{4,}(?![A-Za-z\d])/g) ?? []).join('').length / value.length;
}

/** Generated values mix letters and digits in short runs; names and phrases consist mostly of words. */
function looksGenerated(value: string): boolean {
  if (value.length < 12 || entropy(value) < 3 || !/\d/.test(value) || !/[a-z]/i.test(value)) return false;
  if (/^[\da-f-]+$/i.test(value)) return value.length >= 20;
  return shareInWords(value) < (/^[a-z\d]+$/.test(value) && value.length >= 24 ? 0.8 : 0.5);
}

/** A chosen password, or a generated value that happens to have no digit or to spell words. */
function mayBeSecret(value: string, isPassword: boolean): boolean {
  if (/\d/.test(value)) return /[a-z]/i.test(value) && (isPassword || value.length >= 16);
  return value.length >= 16 && /[a-z]/.test(value) && /[A-Z]/.test(value) && shareInWords(value) < 0.4;
}

function standsForSecret(value: string): boolean {
  return PLACEHOLDER_WORD.test(value) || REFERENCE.test(value) || /^[A-Z]+(?:_[A-Z\d]+)*$/.test(value);
}

function* privateKeys(text: string): Iterable<Match> {
  for (const header of text.matchAll(KEY_HEADER)) {
    const from = header.index + header[0].length;
    const dashes = text.indexOf('-----', from);
    const body = text.slice(from, dashes < 0 ? undefined : dashes);
    if (!/[A-Za-z0-9+/]{24}/.test(body.slice(0, 200))) continue;
    const footer = /^-----END [A-Z0-9 ]{1,40}-----/.exec(text.slice(from + body.length, from + body.length + 60));
    // A key that was cut off ends with its last line of Base64.
    let length = footer ? body.length + footer[0].length : 0;
    for (const line of footer ? [] : body.matchAll(/[A-Za-z0-9+/=]{24,}/g)) {
      if (line.index - length > 200) break;
      length = line.index + line[0].length;
    }
    const doubtful = length < 64 || /\.\.\.|…/.test(body.slice(0, length + 3));
    yield { start: header.index, end: from + length, kind: 'private key', doubtful };
  }
}

function* knownTokens(text: string): Iterable<Match> {
  if (!LONG_RUN.test(text)) return;
  tokenPattern ??= new RegExp(
    `(?:(?<![\\w-])|(?<=\\\\n))(?:${TOKEN_SHAPES.map(([, prefix, body]) => `${prefix}(${body})`).join('|')})`,
    'g',
  );
  for (const match of text.matchAll(tokenPattern)) {
    const shape = match.findIndex((group, index) => index > 0 && group !== undefined);
    const body = match[shape] ?? '';
    const isWording = /^[a-z]+(?:[_-][a-z]+)+$|^[A-Z]+(?:[_-][A-Z]+)+$/.test(body);
    // A long random value spells "your" or "fake" by chance now and then, in mixed case.
    if (isWording || /your[_-]|YOUR|x{6}|X{6}/.test(body)) continue;
    const doubtful = (body.length < 120 && isSample(body)) || isSample(body.slice(-20)) || entropy(body) < 3;
    const kind = TOKEN_SHAPES[shape - 1]?.[0] ?? 'token';
    yield { start: match.index, end: match.index + match[0].length, kind, doubtful };
  }
}

function spanOf(match: RegExpMatchArray, group: number): { start: number; end: number } {
  const [start, end] = match.indices?.[group] ?? [0, 0];
  return { start, end };
}

function* urlPasswords(text: string): Iterable<Match> {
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

function* authorizations(text: string): Iterable<Match> {
  for (const match of text.matchAll(AUTHORIZATION)) {
    const value = match[1] ?? '';
    if (standsForSecret(value) || !/\d|=$/.test(value)) continue;
    const doubtful = isSample(value) || !looksGenerated(value) || value.length < 20;
    yield { ...spanOf(match, 1), kind: 'authorization token', doubtful };
  }
}

function* assignments(text: string): Iterable<Match> {
  if (!NAMES_A_SECRET.test(text)) return;
  for (const match of text.matchAll(ASSIGNMENT)) {
    const [, passwordName, quote, written = ''] = match;
    const value = quote ? written : written.replace(/&\w+=.*|(?<![.)}\]])[.)}\]]{1,2}$/, '');
    if (standsForSecret(value) || DEFAULT_PASSWORD.test(value) || (!quote && CODE.test(value))) continue;
    const generated = looksGenerated(value);
    if (!generated && !mayBeSecret(value, passwordName !== undefined)) continue;
    // Contract addresses and publishable keys are public by design.
    const isPublic = /^(?:0x[\da-fA-F]{40}$|pk[_.-]|phc_)/.test(value);
    const doubtful = !generated || isPublic || isSample(value) || (!passwordName && value.length < 16);
    const { start } = spanOf(match, 3);
    yield { start, end: start + value.length, kind: passwordName ? 'password' : 'secret value', doubtful };
  }
}

/** In order and without overlaps. Where two finders see one value, the more specific one judges it. */
function findMatches(text: string): Match[] {
  if (text.length < 10) return [];
  const all = [privateKeys, knownTokens, urlPasswords, authorizations, assignments].flatMap((find) => [...find(text)]);
  const matches: Match[] = [];
  for (const match of all.sort((a, b) => a.start - b.start)) {
    const last = matches.at(-1);
    if (last && match.start < last.end) last.end = Math.max(last.end, match.end);
    else matches.push(match);
  }
  return matches;
}

/** Credentials that are very likely real, in order. */
export function findSecrets(text: string): Secret[] {
  return findMatches(text).flatMap(({ doubtful, ...secret }) => (doubtful ? [] : [secret]));
}

function mask(text: string, keepsLines: boolean): string {
  let masked = '';
  let from = 0;
  for (const { start, end, kind } of findMatches(text)) {
    const lineBreaks = keepsLines ? text.slice(start, end).replace(/[^\n]+/g, '') : '';
    masked += `${text.slice(from, start)}[masked ${kind}]${lineBreaks}`;
    from = end;
  }
  return masked + text.slice(from);
}

/** Replaces credentials by `[masked KIND]`, including the weak passwords and sample keys that `findSecrets` passes over. */
export function maskSecrets(text: string): string {
  return mask(text, false);
}

/** Like `maskSecrets`, but every line keeps its number, also after a private key. */
export function maskSecretsKeepingLines(text: string): string {
  return mask(text, true);
}
