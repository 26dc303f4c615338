import { describeError } from '../errors';
import { Lines } from '../text/lines';

/** `offset` points into the text. */
export type Parsed = { ok: true; data: unknown } | { ok: false; cause: string; offset: number };

function blankBom(text: string): string {
  return text.replace(/^\ufeff/, ' ');
}

function parseWithPlaces(text: string, comments: boolean, commas: boolean): Parsed {
  const jsonc = require('jsonc-parser') as typeof import('jsonc-parser');
  const errors: import('jsonc-parser').ParseError[] = [];
  const data: unknown = jsonc.parse(text, errors, { allowTrailingComma: commas, disallowComments: !comments });
  const [error] = errors;
  if (!error) return { ok: true, data };
  const cause = jsonc
    .printParseErrorCode(error.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  const comma = text.slice(0, error.offset).trimEnd().length - 1;
  const isTrailingComma = text[comma] === ',' && '}]'.includes(text[error.offset] ?? '-');
  if (isTrailingComma) return { ok: false, cause: 'a trailing comma', offset: comma };
  return { ok: false, cause: cause === 'invalid comment token' ? 'a comment' : cause, offset: error.offset };
}

/** Parses JSON; `comments` allows those, and unless told otherwise trailing commas too. */
export function parseJson(text: string, comments = false, commas = comments): Parsed {
  try {
    return { ok: true, data: JSON.parse(blankBom(text)) };
  } catch (strictError) {
    try {
      return parseWithPlaces(blankBom(text), comments, commas);
    } catch (error) {
      // The second parser recurses, so deep nesting overflows its stack.
      return { ok: false, cause: describeError(error instanceof RangeError ? strictError : error), offset: 0 };
    }
  }
}

export function parseToml(text: string): Parsed {
  const { parse, TomlError } = require('smol-toml') as typeof import('smol-toml');
  try {
    return { ok: true, data: parse(blankBom(text)) };
  } catch (error) {
    if (!(error instanceof TomlError)) return { ok: false, cause: describeError(error), offset: 0 };
    const cause = (error.message.split('\n')[0] as string).replace(/^Invalid TOML document: /, '');
    return { ok: false, cause, offset: new Lines(text).startOf(error.line) };
  }
}
