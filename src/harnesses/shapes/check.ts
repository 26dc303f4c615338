import { isRecord } from '../../text/collections';
import { nearMiss } from './near-miss';
import type { Choice, Consequence, Fields, Shape, Tagged } from './shape';
import { formOf, type KeyPath, quoted, typeOf } from './wording';

/** One thing in a config that is not as the agent wants it. */
export interface Slip {
  path: KeyPath;
  /** Completes "`path` …". */
  problem: string;
  remedy: string;
  /** The change with one right answer: another value at `path`, or another name for its last key. */
  mend?: { value: unknown } | { key: string };
  /** True for a key or value that a later release may know. */
  mayBeNewer?: boolean;
  mayBeMeant?: boolean;
  consequence: Consequence;
  /** What goes, where the consequence is `drops`: the value at `path`, or one that holds it. */
  lost: KeyPath;
}

/** A slip for which no shape around it has named a consequence yet. */
type Open = Omit<Slip, 'consequence' | 'lost'> & Partial<Slip>;

interface Reading {
  /** Undefined when the agent drops it. */
  value: unknown;
  slips: Open[];
}

export function isOfType(value: unknown, shape: Shape): boolean {
  switch (shape.type) {
    case 'any':
      return true;
    case 'null':
      return value === null;
    case 'flag':
      return typeof value === 'boolean';
    case 'text':
    case 'choice':
      return typeof value === 'string';
    case 'number':
      return typeof value === 'number';
    case 'list':
      return Array.isArray(value);
    case 'either':
      return shape.options.some((option) => isOfType(value, option));
    default:
      return isRecord(value) && !(value instanceof Date);
  }
}

export function fits(value: unknown, shape: Shape): boolean {
  return isOfType(value, shape) && read(value, shape, []).slips.length === 0;
}

/** The same value with or without quotes, or in or out of a list. */
function otherForms(value: unknown): unknown[] {
  if (Array.isArray(value)) return value.length === 1 ? value : [];
  if (isRecord(value)) return [[value]];
  if (typeof value !== 'string') return value === null ? [] : [String(value)];
  if (/^(?:true|false)$/i.test(value)) return [value.toLowerCase() === 'true'];
  if (/^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/.test(value)) return [Number(value)];
  // Commas and spaces outside brackets may part several items, or belong to one.
  return /[\s,]|^$/.test(value.replace(/\([^()]*\)/g, '')) ? [] : [[value]];
}

function wrongType(value: unknown, shape: Shape, path: KeyPath): Open {
  const [other] = otherForms(value).filter((form) => fits(form, shape));
  // `false` where a name is wanted means "none", never the name "false".
  const isMeant =
    other !== undefined && (typeof value !== 'boolean' || typeof path.at(-1) === 'number' || isVariable(path));
  const hint = typeof value === 'string' && !Array.isArray(other) && isMeant ? ', without quotes' : '';
  return {
    path,
    problem: `is ${typeOf(value)}`,
    remedy: `Make it ${formOf(shape)}${hint}.`,
    mend: isMeant ? { value: other } : undefined,
  };
}

function isVariable(path: KeyPath): boolean {
  return /^[A-Z][A-Z\d_]*$/.test(String(path.at(-1)));
}

function checkChoice(value: string, shape: Choice, path: KeyPath, foreign?: string): Open[] {
  const { values, ignoresCase, isClosed } = shape;
  if (values.some((known) => known === value || (ignoresCase && known.toLowerCase() === value.toLowerCase())))
    return [];
  if (shape.retired?.includes(value))
    return [
      {
        path,
        problem: `is ${quoted(value)}, which is no longer supported`,
        remedy: `Make it ${formOf(shape)}, or remove it.`,
      },
    ];
  const meant = foreign ?? nearMiss(value, values);
  const problem = `is ${quoted(value)}`;
  if (meant) return [{ path, problem, remedy: `Write ${quoted(meant)}.`, mend: { value: meant } }];
  const couldBeAValue = /^[a-z][\w.-]*$/i.test(value) && !/^(?:true|false)$/i.test(value);
  return [{ path, problem, remedy: `Make it ${formOf(shape)}.`, mayBeNewer: !isClosed && couldBeAValue }];
}

function checkOtherKey(holder: Record<string, unknown>, key: string, shape: Fields, parent: KeyPath): Open[] {
  const path = [...parent, key];
  const outcome = shape.isStrict ? {} : ({ consequence: 'drops', lost: path } as const);
  const renamed = (meant: string | undefined) =>
    meant && !Object.hasOwn(holder, meant) && fits(holder[key], shape.keys[meant] as Shape)
      ? { key: meant }
      : undefined;
  const mistake = shape.mistakes && Object.hasOwn(shape.mistakes, key) ? shape.mistakes[key] : undefined;
  if (mistake) {
    const { problem, remedy, meant, mayBeMeant, applies } = mistake;
    const isHarmless = meant !== undefined && Object.hasOwn(holder, meant) && !shape.isStrict;
    if (applies?.(holder[key]) !== false)
      return [{ path, problem, remedy, mend: renamed(meant), mayBeMeant: mayBeMeant || isHarmless, ...outcome }];
  }
  const problem = 'is not a known key';
  const near = shape.rest ? undefined : nearMiss(key, Object.keys(shape.keys));
  // Beside the real key, or with a value of another type, it is more likely a key of its own.
  const isMeant = near && !Object.hasOwn(holder, near) && isOfType(holder[key], shape.keys[near] as Shape);
  if (isMeant)
    return [
      {
        path,
        problem,
        remedy: `Rename it to \`${near}\`.`,
        mend: renamed(near),
        mayBeMeant: !shape.isStrict && holder[key] === shape.keys[near]?.byDefault,
        ...outcome,
      },
    ];
  if (shape.stray && isOfType(holder[key], shape.stray))
    return [{ path, problem, remedy: 'Check its name.', mayBeNewer: true, ...outcome }];
  return shape.isStrict ? [{ path, problem, remedy: 'Remove it.', mayBeNewer: !shape.isClosed }] : [];
}

function readFields(holder: Record<string, unknown>, shape: Fields, path: KeyPath): Reading {
  const slips: Open[] = [];
  const kept = Object.entries(holder).flatMap(([key, item]) => {
    const isKnown = Object.hasOwn(shape.keys, key);
    const other = isKnown ? [] : checkOtherKey(holder, key, shape, path);
    const own = isKnown ? shape.keys[key] : shape.rest;
    const reading = own && other.length === 0 ? read(item, own, [...path, key]) : { value: item, slips: other };
    for (const slip of reading.slips) slips.push(slip);
    return reading.value === undefined || other.length > 0 ? [] : [[key, reading.value] as const];
  });
  const { required = [], oneRequired = [] } = shape;
  const chosen = oneRequired.some((name) => Object.hasOwn(holder, name));
  const meant = (key: string) => slips.some(({ mend }) => mend && 'key' in mend && mend.key === key);
  const unchosen = chosen ? [] : [oneRequired.find(meant) ?? oneRequired.slice(0, 1)].flat();
  for (const key of [...required.filter((name) => !Object.hasOwn(holder, name)), ...unchosen]) {
    const misspelt = slips.findIndex(
      ({ mend, path: at }) => at.length === path.length + 1 && mend && 'key' in mend && mend.key === key,
    );
    const { consequence, lost, ...slip } = slips[misspelt] ?? missing(key, shape.keys[key] as Shape, path);
    if (shape.mayAdjust?.(holder))
      Object.assign(slip, {
        mayBeMeant: true,
        remedy: `${slip.remedy} It works only for users whose own config has it.`,
      });
    slips.splice(misspelt === -1 ? slips.length : misspelt, 1, slip);
  }
  const forbidden = (shape.forbids?.(holder) ?? []).map(
    (slip): Open => ({ ...slip, path: [...path, ...slip.path], ...(slip.consequence && { lost: path }) }),
  );
  const isCovered = (slip: Open) =>
    slip.consequence === 'drops' &&
    forbidden.some((other) => slip.path.every((step, index) => other.path[index] === step));
  return { value: Object.fromEntries(kept), slips: [...slips.filter((slip) => !isCovered(slip)), ...forbidden] };
}

function missing(key: string, shape: Shape, path: KeyPath): Open {
  return { path: [...path, key], problem: 'is missing', remedy: `Add \`${key}\`, which must be ${formOf(shape)}.` };
}

function readTagged(holder: Record<string, unknown>, shape: Tagged, path: KeyPath): Reading {
  if (shape.isExempt?.(holder)) return { value: holder, slips: [] };
  const { tag, variants, foreign } = shape;
  const names: Choice = { type: 'choice', values: Object.keys(variants) };
  const name = Object.hasOwn(holder, tag) ? holder[tag] : shape.untagged?.(holder);
  const refused = (slips: Open[]) => ({ value: holder, slips });
  if (name === undefined) return refused([missing(tag, names, path)]);
  if (typeof name !== 'string') return refused([wrongType(name, names, [...path, tag])]);
  const slips = checkChoice(
    name,
    names,
    [...path, tag],
    foreign && Object.hasOwn(foreign, name) ? foreign[name] : undefined,
  );
  if (slips.length > 0) return refused(slips);
  const variant = variants[name] as Fields;
  return read(holder, { ...variant, keys: { ...variant.keys, [tag]: names } }, path);
}

function readOfType(value: unknown, shape: Shape, path: KeyPath): Reading {
  const unless = (holds: boolean, shown: string, mended?: string): Reading => {
    const remedy = mended === undefined ? `Make it ${formOf(shape)}.` : `Write ${quoted(mended)}.`;
    const mend = mended === undefined ? undefined : { value: mended };
    return { value, slips: holds ? [] : [{ path, problem: `is ${shown}`, remedy, mend }] };
  };
  switch (shape.type) {
    case 'text': {
      const written = value as string;
      if (!shape.form || shape.form.holds(written)) return { value, slips: [] };
      const mended = shape.form.mend?.(written);
      return unless(false, quoted(written), mended && shape.form.holds(mended) ? mended : undefined);
    }
    case 'number': {
      const number = value as number;
      const { isWhole, least = number, above = -Infinity, most = number } = shape;
      return unless(
        (!isWhole || Number.isInteger(number)) && number >= least && number > above && number <= most,
        `${number}`,
      );
    }
    case 'choice':
      return { value, slips: checkChoice(value as string, shape, path) };
    case 'list': {
      const items = (value as unknown[]).map((item, index) => read(item, shape.items, [...path, index]));
      return {
        value: items.map((item) => item.value).filter((item) => item !== undefined),
        slips: items.flatMap(({ slips }) => slips),
      };
    }
    case 'either':
      return shape.options
        .filter((option) => isOfType(value, option))
        .map((option) => read(value, option, path))
        .reduce((best, next) => (next.slips.length < best.slips.length ? next : best));
    case 'object':
      return readFields(value as Record<string, unknown>, shape, path);
    case 'tagged':
      return readTagged(value as Record<string, unknown>, shape, path);
    default:
      return { value, slips: [] };
  }
}

function read(value: unknown, shape: Shape, path: KeyPath): Reading {
  const reading = isOfType(value, shape)
    ? readOfType(value, shape, path)
    : { value, slips: [wrongType(value, shape, path)] };
  const onSlip = shape.dropsIf?.(value) ? 'drops' : shape.onSlip;
  if (!onSlip || reading.slips.every(({ consequence }) => consequence)) return reading;
  return {
    value: onSlip === 'drops' ? undefined : reading.value,
    slips: reading.slips.map((slip) =>
      slip.consequence
        ? slip
        : { ...slip, consequence: onSlip, lost: path, ...(shape.isCosmetic && { mayBeMeant: true }) },
    ),
  };
}

/** The slips in parsed data, and the data without what the agent drops. Unless a shape says otherwise, a slip voids the file. */
export function checkShape(data: unknown, shape: Shape): { value: unknown; slips: Slip[] } {
  const { value, slips } = read(data, shape, []);
  return { value, slips: slips.map((slip) => ({ consequence: 'voids', lost: [], ...slip })) };
}
