import { isOfType } from '../../src/harnesses/shapes/check';
import type { Choice, Fields, Shape } from '../../src/harnesses/shapes/shape';
import type { KeyPath } from '../../src/harnesses/shapes/wording';
import { isRecord } from '../../src/text/collections';

type Data = Record<string, unknown>;

/** A sound value at one place of a file. */
export interface Spot {
  path: KeyPath;
  shape: Shape;
  value: unknown;
  /** True if the set-up itself has the value; otherwise it is made up from the table. */
  isWritten: boolean;
  isRequired?: boolean;
  /** True under a key that the user chooses, such as the name of a server. */
  isNamedByUser?: boolean;
  /** The file's data with another value here, under another key, or with none. */
  place(value: unknown, key?: string): Data;
}

function exampleOf(shape: Shape): unknown {
  switch (shape.type) {
    case 'flag':
      return false;
    case 'null':
      return null;
    case 'number':
      return shape.most ?? 5000;
    case 'choice':
      return shape.values[0];
    case 'text':
      return shape.form?.example ?? 'sample';
    case 'list':
      return [exampleOf(shape.items)];
    case 'either':
      return exampleOf(shape.options[0] as Shape);
    case 'object':
      return Object.fromEntries(
        (shape.required ?? shape.oneRequired?.slice(0, 1) ?? []).map((key) => [
          key,
          exampleOf(shape.keys[key] as Shape),
        ]),
      );
    case 'tagged': {
      const [name, variant] = Object.entries(shape.variants)[0] as [string, Fields];
      return { [shape.tag]: name, ...(exampleOf(variant) as Data) };
    }
    default:
      return 'sample';
  }
}

/** Every place that a table describes, with the set-up's value or else an example. */
export function spotsOf(table: Shape, data: Data): Spot[] {
  // A shape that stands under many keys, as the hooks of each event do, is entered once.
  const entered = new Set<Shape>();

  function* inFields(spot: Spot, shape: Fields): Iterable<Spot> {
    const holder = spot.value as Data;
    const own = Object.keys(holder).filter((key) => !(key in shape.keys));
    for (const key of [...Object.keys(shape.keys), ...(shape.rest ? (own.length > 0 ? own : ['sample']) : [])]) {
      const inner = (shape.keys[key] ?? shape.rest) as Shape;
      const { [key]: value, ...others } = holder;
      yield* within({
        path: [...spot.path, key],
        shape: inner,
        value: value ?? exampleOf(inner),
        isWritten: spot.isWritten && value !== undefined,
        isRequired: shape.required?.includes(key),
        isNamedByUser: !(key in shape.keys),
        place: (next, name = key) => spot.place(next === undefined ? others : { ...others, [name]: next }),
      });
    }
  }

  function* within(spot: Spot): Iterable<Spot> {
    const { shape, value, path, isWritten } = spot;
    if (shape.type === 'either') {
      const options = shape.options.filter(({ type }) => type !== 'null');
      const taken = options.find((option) => isOfType(value, option));
      for (const option of options) {
        const made = option === taken ? {} : { value: exampleOf(option), isWritten: false };
        yield* within({ ...spot, shape: option, ...made });
      }
      return;
    }
    if (path.length > 0) yield spot;
    if (!isWritten && entered.has(shape)) return;
    entered.add(shape);
    if (shape.type === 'object') yield* inFields(spot, shape);
    if (shape.type === 'list' && Array.isArray(value)) {
      const place = (next: unknown) => spot.place([next, ...value.slice(1)]);
      yield* within({ path: [...path, 0], shape: shape.items, value: value[0], isWritten, place });
    }
    if (shape.type === 'tagged' && isRecord(value)) {
      const names: Choice = { type: 'choice', values: Object.keys(shape.variants) };
      const taken = String(value[shape.tag] ?? shape.untagged?.(value));
      for (const [name, variant] of Object.entries(shape.variants)) {
        const isTaken = name === taken;
        if (!isTaken && entered.has(variant)) continue;
        entered.add(variant);
        const holder = isTaken ? value : { [shape.tag]: name, ...(exampleOf(variant) as Data) };
        const tag = isTaken ? { [shape.tag]: { ...names, values: [name] } } : {};
        const keys = { ...variant.keys, ...tag };
        yield* inFields({ ...spot, value: holder, isWritten: isWritten && isTaken }, { ...variant, keys });
      }
    }
  }

  return [...within({ path: [], shape: table, value: data, isWritten: true, place: (next) => next as Data })];
}
