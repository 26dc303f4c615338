import { isRecord } from '../text/collections';
import { didYouMean } from '../text/suggest';

/** The part of JSON Schema that the stored formats use. A full validator would add a third to the bundle. */
export interface Schema {
  $ref?: string;
  type?: string;
  enum?: readonly unknown[];
  minimum?: number;
  items?: Schema;
  required?: readonly string[];
  properties?: Record<string, Schema>;
  additionalProperties?: boolean | Schema;
  definitions?: Record<string, Schema>;
}

const TYPES: Record<string, [description: string, holds: (value: unknown) => boolean]> = {
  object: ['an object', isRecord],
  array: ['a list', Array.isArray],
  string: ['a string', (value) => typeof value === 'string'],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
  number: ['a number', (value) => typeof value === 'number' && !Number.isNaN(value)],
  function: ['a function', (value) => typeof value === 'function'],
  integer: ['a whole number', Number.isSafeInteger],
};

function* problemsIn(value: unknown, given: Schema, place: string, root: Schema): Generator<string> {
  const schema = given.$ref ? (root.definitions?.[given.$ref.replace('#/definitions/', '')] as Schema) : given;
  const subject = place === '' ? 'the file' : `"${place}"`;
  const [description, holds] = TYPES[schema.type ?? ''] ?? [];
  if (holds && !holds(value)) yield `${subject} must be ${description}`;
  if (schema.enum && !schema.enum.includes(value)) {
    const choices = schema.enum.map(String);
    if (choices.includes(value as string)) yield `${subject} must be ${value}, without quotes`;
    yield `${subject} must be one of ${choices.join(', ')}${didYouMean(String(value), choices)}`;
  }
  if (typeof value === 'number' && value < (schema.minimum ?? value))
    yield `${subject} must be at least ${schema.minimum}`;
  if (Array.isArray(value) && schema.items) {
    for (const [index, item] of value.entries()) yield* problemsIn(item, schema.items, `${place}[${index}]`, root);
  }
  if (!isRecord(value)) return;
  const { properties = {}, additionalProperties = true, required = [] } = schema;
  for (const [key, item] of Object.entries(value)) {
    if (item === undefined) continue;
    const inner = place === '' ? key : `${place}.${key}`;
    const own = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
    if (own === false) yield `unknown key "${inner}"${didYouMean(key, Object.keys(properties))}`;
    else if (typeof own === 'object') yield* problemsIn(item, own, inner, root);
  }
  for (const key of required) if (!Object.hasOwn(value, key)) yield `${subject} needs "${key}"`;
}

/** The first way in which a value breaks a schema, in words. */
export function firstProblem(value: unknown, schema: Schema): string | undefined {
  const [problem] = problemsIn(value, schema, '', schema);
  return problem;
}
