import { describeError } from '../errors';
import { parseSimpleYaml } from './simple-yaml';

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

const DEEPEST_BRACKETS = 500;
const LONGEST_SOURCE = 128 * 1024;
const MOST_ALIASES = 100;

function parseWithLibrary(source: string): ParsedYaml {
  const failure = (code: string, message: string, offset = 0) => ({
    data: undefined,
    errors: [{ code, message, offset }],
  });
  if (source.length > LONGEST_SOURCE) return failure('LIMIT', 'it is larger than the limit of 128 KiB for YAML');
  if (opensTooMany(source)) return failure('LIMIT', 'it is nested too deeply');
  const { parseDocument } = require('yaml') as typeof import('yaml');
  try {
    const document = parseDocument(source, { prettyErrors: false, logLevel: 'error' });
    const errors = document.errors.map(({ code, message, pos }) => ({ code, message, offset: pos[0] }));
    if (errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION')) return failure('LIMIT', 'it is nested too deeply');
    return { data: document.toJS({ maxAliasCount: MOST_ALIASES }), errors };
  } catch (error) {
    const message = describeError(error);
    if (!message.startsWith('Unresolved alias'))
      return failure('LIMIT', 'its aliases or nesting exceed the limits of ctxtare');
    // A value that starts with `*`, such as a bare glob, reads as an alias.
    const offset = Math.max(0, source.indexOf(`*${message.slice(message.lastIndexOf(': ') + 2)}`));
    return failure('BAD_ALIAS', 'A value that starts with * needs quotes', offset);
  }
}

/** Parses YAML 1.2 and never throws. Each agent's leniency is built on top of the `errors`. */
export function parseYaml(source: string): ParsedYaml {
  const data = source.length > LONGEST_SOURCE ? undefined : parseSimpleYaml(source);
  return data ? { data, errors: [] } : parseWithLibrary(source);
}

/** The parser goes down until the stack is full, and there Node may abort instead of throwing. */
function opensTooMany(source: string): boolean {
  let depth = 0;
  for (const [bracket] of source.matchAll(/[[\]{}]/g)) {
    depth = '[{'.includes(bracket) ? depth + 1 : Math.max(0, depth - 1);
    if (depth > DEEPEST_BRACKETS) return true;
  }
  return false;
}
