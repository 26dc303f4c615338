/** The vocabulary of the tables that say what an agent accepts in a config file, and what a slip costs. */

/**
 * What the agent does about a slip.
 * - `passes`: it takes the value as it is.
 * - `drops`: it goes on without this key, item or entry.
 * - `voids`: it goes on without the whole file.
 * - `stops`: it does not start.
 */
export type Consequence = 'passes' | 'drops' | 'voids' | 'stops';

interface Common {
  /** For a slip in this value, or in a part of it that names no consequence of its own. */
  onSlip?: Consequence;
  /** Tells the values in which a slip costs only that value, whatever `onSlip` says. */
  dropsIf?(value: unknown): boolean;
  /** True if the agent works the same without the value, which makes a slip that it gets over information. */
  isCosmetic?: boolean;
  /** The value that holds when the key is absent. A misspelt key with this value changes nothing. */
  byDefault?: unknown;
  /** What the key is for, in a few words, for an editor. */
  about?: string;
}

/** A rule for a string. */
export interface Form {
  /** Completes "it must be …". */
  noun: string;
  /** A value that holds. */
  example: string;
  holds(text: string): boolean;
  /** The one thing that a string which does not hold can have meant. */
  mend?(text: string): string | undefined;
}

export interface Choice extends Common {
  type: 'choice';
  values: readonly string[];
  /** True if no release will add a value. Otherwise only a near miss of a known one fails a run. */
  isClosed?: boolean;
  ignoresCase?: boolean;
  /** Values that earlier releases took, and no later one will. */
  retired?: readonly string[];
}

/** A key that people write in the belief that it works. */
export interface Mistake {
  /** Completes "`key` …". */
  problem: string;
  remedy: string;
  /** The key that takes the same value. */
  meant?: string;
  /** Narrows it to some values. */
  applies?(value: unknown): boolean;
  /** True if the key may be there for another agent or tool, which makes the finding information. */
  mayBeMeant?: boolean;
}

export interface Breach {
  /** From the object that forbids it. */
  path: (string | number)[];
  problem: string;
  remedy: string;
  consequence?: Consequence;
}

export interface Fields extends Common {
  type: 'object';
  keys: Readonly<Record<string, Shape>>;
  required?: readonly string[];
  /** Keys of which it must have one. */
  oneRequired?: readonly string[];
  /** Tells a value that only adjusts one which the user's own config may define, so that a missing key is information. */
  mayAdjust?(value: Record<string, unknown>): boolean;
  /** The shape of every other key's value. */
  rest?: Shape;
  /** True if another key is a slip of this object. Otherwise the agent ignores it, and only a near miss is reported. */
  isStrict?: boolean;
  /** True if no release will add a key that people write here, so that an unknown one fails a run. */
  isClosed?: boolean;
  mistakes?: Readonly<Record<string, Mistake>>;
  /** The shape of values that can only be meant for one of its keys. Under an unknown key, one is noted. */
  stray?: Shape;
  /** Finds the slips that no single key shows. */
  forbids?(holder: Record<string, unknown>): Breach[];
}

/** An object whose keys depend on the value of one of them. */
export interface Tagged extends Common {
  type: 'tagged';
  tag: string;
  variants: Readonly<Record<string, Fields>>;
  /** The variant of an object without the tag. If there is none, the tag is required. */
  untagged?(value: Record<string, unknown>): string | undefined;
  /** Tells the objects that are of no variant and need not be. */
  isExempt?(value: Record<string, unknown>): boolean;
  /** Other agents' names for a variant. */
  foreign?: Readonly<Record<string, string>>;
}

export type Shape =
  | Choice
  | Fields
  | Tagged
  | (Common & { type: 'any' | 'flag' | 'null' })
  | (Common & { type: 'text'; form?: Form })
  | (Common & { type: 'number'; isWhole?: boolean; least?: number; above?: number; most?: number })
  | (Common & { type: 'list'; items: Shape })
  | (Common & { type: 'either'; options: readonly Shape[] });

export const ANY: Shape = { type: 'any' };
export const NULL: Shape = { type: 'null' };
export const FLAG: Shape = { type: 'flag' };
export const TEXT: Shape = { type: 'text' };
export const NUMBER: Shape = { type: 'number' };
export const COUNT: Shape = { type: 'number', isWhole: true, least: 0 };
export const POSITIVE: Shape = { type: 'number', above: 0 };
export const POSITIVE_COUNT: Shape = { type: 'number', isWhole: true, least: 1 };
export const TEXTS: Shape = { type: 'list', items: TEXT };
export const LIST: Shape = { type: 'list', items: ANY };
export const OBJECT: Fields = { type: 'object', keys: {} };
export const TEXT_MAP: Fields = { type: 'object', keys: {}, rest: TEXT };

function wordsOf(names: string): string[] {
  return names.trim().split(/\s+/);
}

export function text(form: Form): Shape {
  return { type: 'text', form };
}

/** One of these words, which are parted by spaces. A later release may add to them. */
export function oneOf(values: string): Choice {
  return { type: 'choice', values: wordsOf(values) };
}

/** One of these words, and never another. */
export function onlyOneOf(values: string): Choice {
  return { ...oneOf(values), isClosed: true };
}

export function list(items: Shape): Shape {
  return { type: 'list', items };
}

/** An object with keys of the user's choosing. */
export function map(values: Shape): Fields {
  return { type: 'object', keys: {}, rest: values };
}

export function object(keys: Fields['keys'], more?: Omit<Fields, 'type' | 'keys'>): Fields {
  return { type: 'object', keys, ...more };
}

export function either(...options: Shape[]): Shape {
  return { type: 'either', options };
}

export function tagged(tag: string, variants: Tagged['variants'], more?: Partial<Tagged>): Tagged {
  return { type: 'tagged', tag, variants, ...more };
}

export function onSlip<Own extends Shape>(consequence: Consequence, shape: Own): Own {
  return { ...shape, onSlip: consequence };
}

/** The agent goes on without this value if anything in it is wrong. */
export function dropped<Own extends Shape>(shape: Own): Own {
  return onSlip('drops', shape);
}

/** The agent goes on without a wrong value here, and works the same. */
export function cosmetic<Own extends Shape>(shape: Own): Own {
  return { ...dropped(shape), isCosmetic: true };
}

export function unlessSet<Own extends Shape>(byDefault: unknown, shape: Own): Own {
  return { ...shape, byDefault };
}

export function about<Own extends Shape>(purpose: string, shape: Own): Own {
  return { ...shape, about: purpose };
}

/** Keys with what each is for, to use as an object's keys. */
export function described(keys: Record<string, [purpose: string, shape: Shape]>): Record<string, Shape> {
  return Object.fromEntries(Object.entries(keys).map(([key, [purpose, shape]]) => [key, about(purpose, shape)]));
}

/** Keys of one shape, parted by spaces, to spread into an object's keys. */
export function each(shape: Shape, keys: string): Record<string, Shape> {
  return Object.fromEntries(wordsOf(keys).map((key) => [key, shape]));
}

/** The values that an editor can offer. */
export function valuesOf(shape: Shape): readonly string[] {
  if (shape.type === 'choice') return shape.values;
  if (shape.type === 'flag') return ['true', 'false'];
  if (shape.type === 'list') return valuesOf(shape.items);
  return shape.type === 'either' ? [...new Set(shape.options.flatMap(valuesOf))] : [];
}
