import { possibleSecrets } from '.';
import { namesCredential } from './names';

const MASK = '***';
/** A shorter value, such as `1` or `true`, is masked only where it stands as a word of its own. */
const DISTINCT_LENGTH = 6;

export type Mask = (text: string) => string;

/** The forms in which a program may repeat a value: whole, by line, without its scheme, escaped or encoded. */
function formsOf(value: string): string[] {
  const parts = [value, ...value.split('\n'), value.replace(/^(?:bearer|basic|token) +/i, '')];
  const password = /^[\w+]+:\/\/[^/:@]*:([^/@]+)@/.exec(value)?.[1];
  return [...parts, password ?? ''].flatMap((untrimmed) => {
    const part = untrimmed.trim();
    if (part.length < DISTINCT_LENGTH) return [part];
    const bytes = Buffer.from(part);
    const base64 = bytes.toString('base64').replaceAll('=', '');
    return [part, JSON.stringify(part).slice(1, -1), encodeURIComponent(bytes.toString()), base64];
  });
}

/** Hides values that are known to be credentials, whatever their shape. */
export function maskOf(secrets: readonly string[]): Mask {
  const forms = [...new Set(secrets.flatMap(formsOf))].filter((form) => form !== '');
  if (forms.length === 0) return (text) => text;
  const patterns = forms
    .sort((a, b) => b.length - a.length)
    .map((form) => {
      // The head identifies a long value, and the engine refuses a very long literal.
      const head = form.slice(0, 1000).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
      if (form.length > 1000) return `${head}[^]{0,${form.length - 1000}}`;
      return form.length < DISTINCT_LENGTH ? `(?<![A-Za-z0-9])${head}(?![A-Za-z0-9])` : head;
    });
  const pattern = new RegExp(patterns.join('|'), 'g');
  return (text) => text.replace(pattern, MASK);
}

/** The values whose names say that they are credentials. */
export function credentialsIn(variables: NodeJS.ProcessEnv): string[] {
  return Object.entries(variables).flatMap(([name, value]) =>
    value && value.length >= DISTINCT_LENGTH && namesCredential(name) ? [value] : [],
  );
}

/** The user, password and query values of each URL in `text`. */
function secretsInUrls(text: string): string[] {
  return [...text.matchAll(/:\/\/[^\s'"]*/g)].flatMap(([url]) => {
    const login = /^:\/\/([^/?#]*)@/.exec(url)?.[1]?.split(':') ?? [];
    const query = url.includes('?') ? url.slice(url.indexOf('?') + 1).split('&') : [];
    return [...login, ...query.map((pair) => pair.slice(pair.indexOf('=') + 1))];
  });
}

/** What follows a credential's name in a command: `--token X`, `API_KEY=X`, `Authorization: Bearer X`. */
export function secretsInCommand(command: string): string[] {
  const found = [
    ...secretsInUrls(command),
    ...possibleSecrets(command).map(({ start, end }) => command.slice(start, end)),
  ];
  const value = /(?:bearer |basic )?(?:'([^']*)'|"([^"]*)"|([^\s'";|&]+))/iy;
  for (const { 0: label, 1: name = '', 2: joint, index } of command.matchAll(/([\w-]+)(=|"?: ?| )?/g)) {
    if (!joint || !namesCredential(name) || (joint === ' ' && !name.startsWith('--'))) continue;
    value.lastIndex = index + label.length;
    const [, single, double, bare] = value.exec(command) ?? [];
    const text = single ?? double ?? bare;
    // A flag, a variable or a substitution is a part of what runs, which the user must see.
    if (text && !/^-|\$[({\w]|`/.test(text)) found.push(text);
  }
  return found;
}
