import type { Match } from './match';
import { entropy, isSample } from './values';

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
/** Every shape holds such a run. It spares most runs compiling a long pattern. */
const LONG_RUN = /(?<![\w-])[\w-]{20}/;

const KEY_HEADER = /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;

export function* privateKeys(text: string): Iterable<Match> {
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

export function* knownTokens(text: string): Iterable<Match> {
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
