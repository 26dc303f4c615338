import { InputError } from '../errors';
import { valueAt } from '../text/collections';
import { Lines } from '../text/lines';
import { decodeText } from '../workspace/decode';
import { parseJson } from '../workspace/structured';
import { firstProblem, type Schema } from './validate';

/** Parses and checks a JSON file of ctxtare's own, however the editor saved it. `fail` words the error. */
export function parseStored(
  bytes: Uint8Array,
  schema: Schema,
  version: number,
  fail: (problem: string) => string,
): unknown {
  const text = decodeText(bytes);
  const parsed = parseJson(text, true);
  if (!parsed.ok)
    throw new InputError(fail(`line ${new Lines(text).lineAt(parsed.offset)} is not valid JSON (${parsed.cause})`));
  const stated = valueAt(parsed.data, 'version');
  if (typeof stated === 'number' && stated > version) {
    throw new InputError(
      fail(`it has version ${stated}, and this ctxtare reads up to version ${version}; upgrade ctxtare`),
    );
  }
  const problem = firstProblem(parsed.data, schema);
  if (problem) throw new InputError(fail(problem));
  return parsed.data;
}
