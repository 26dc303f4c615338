import { describeError } from '../errors';
import { cached } from '../text/collections';

export interface YamlError {
  /** The parser's code, such as DUPLICATE_KEY or TAB_AS_INDENT; LIMIT for input past ctxtare's bounds. */
  code: string;
  message: string;
  /** Into the YAML source. */
  offset: number;
}

/** With errors, `data` is what could be made out; a repeated key keeps its last value. Treat it as read-only. */
export interface ParsedYaml {
  data: unknown;
  errors: YamlError[];
}

const LONGEST_SOURCE = 128 * 1024;
const MOST_ALIASES = 100;
const MOST_CACHED = 4096;

const SIMPLE_LINE = /^([A-Za-z][\w-]{0,99}): +(?:"([^"\\]*)"|'([^']*)'|([A-Za-z\u00c0-\ud7ff].*))$/;
const NOT_PLAIN = /: | #|:$/;
const KEYWORDS = /^(?:true|True|TRUE|false|False|FALSE|null|Null|NULL)$/;
const UNUSUAL_CHARACTER = /[^\n -~\u00a1-\u2027\u202a-\ufefe\uff00-\ufffd]/;

/** Most front matter is a few one-line strings. Reading those here spares the 20 ms that the YAML library takes to load. */
export function parseSimpleYaml(source: string): Record<string, unknown> | undefined {
  const unixSource = source.replaceAll('\r\n', '\n');
  if (UNUSUAL_CHARACTER.test(unixSource)) return undefined;
  const data = new Map<string, unknown>();
  for (const line of unixSource.split('\n')) {
    if (line === '') continue;
    const [, key, doubleQuoted, singleQuoted, plain] = SIMPLE_LINE.exec(line) ?? [];
    if (key === undefined || data.has(key) || KEYWORDS.test(key)) return undefined;
    if (plain === 'true' || plain === 'false') data.set(key, plain === 'true');
    else if (plain !== undefined && (NOT_PLAIN.test(plain) || KEYWORDS.test(plain) || plain.endsWith(' ')))
      return undefined;
    else data.set(key, doubleQuoted ?? singleQuoted ?? plain);
  }
  return data.size > 0 ? Object.fromEntries(data) : undefined;
}

function parseWithLibrary(source: string): ParsedYaml {
  const failure = (code: string, message: string, offset = 0) => ({
    data: undefined,
    errors: [{ code, message, offset }],
  });
  if (source.length > LONGEST_SOURCE) return failure('LIMIT', 'it is over the 128 KiB of YAML that ctxtare parses');
  const { parseDocument } = require('yaml') as typeof import('yaml');
  try {
    const document = parseDocument(source, { prettyErrors: false, logLevel: 'error' });
    const errors = document.errors.map(({ code, message, pos }) => ({ code, message, offset: pos[0] }));
    if (errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION')) return failure('LIMIT', 'it is nested too deeply');
    return { data: document.toJS({ maxAliasCount: MOST_ALIASES }), errors };
  } catch (error) {
    const message = describeError(error);
    if (!message.startsWith('Unresolved alias'))
      return failure('LIMIT', 'its aliases or nesting pass the limits of ctxtare');
    // A value that starts with `*`, such as a bare glob, reads as an alias.
    const offset = Math.max(0, source.indexOf(`*${message.slice(message.lastIndexOf(': ') + 2)}`));
    return failure('BAD_ALIAS', 'A value that starts with * needs quotes', offset);
  }
}

const results = new Map<string, ParsedYaml>();

/** Parses YAML 1.2 and never throws. Each agent's leniency is built on top of the `errors`. */
export function parseYaml(source: string): ParsedYaml {
  if (results.size > MOST_CACHED) results.clear();
  return cached(results, source, () => {
    const data = parseSimpleYaml(source);
    return data ? { data, errors: [] } : parseWithLibrary(source);
  });
}

/** Why a source that has been given to `parseYaml` was past the limits, if it was. */
export function yamlLimitPassed(source: string): string | undefined {
  return results.get(source)?.errors.find(({ code }) => code === 'LIMIT')?.message;
}
