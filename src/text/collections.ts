export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

/** The first item of each key. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first as Item);
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The value under `key`, computed and stored on first need. */
export function cached<Key, Value>(store: Store<Key, Value>, key: Key, compute: () => NoInfer<Value>): Value {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as Value;
  const value = compute();
  store.set(key, value);
  return value;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value at a path of keys in parsed JSON, YAML or TOML. */
export function valueAt(data: unknown, ...keys: string[]): unknown {
  let value = data;
  for (const key of keys) value = isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return value;
}

export function stringAt(data: unknown, ...keys: string[]): string | undefined {
  const value = valueAt(data, ...keys);
  return typeof value === 'string' ? value : undefined;
}

export function numberAt(data: unknown, ...keys: string[]): number | undefined {
  const value = valueAt(data, ...keys);
  return typeof value === 'number' ? value : undefined;
}

export function listAt(data: unknown, ...keys: string[]): unknown[] {
  const value = valueAt(data, ...keys);
  return Array.isArray(value) ? value : [];
}

export function stringsAt(data: unknown, ...keys: string[]): string[] {
  return listAt(data, ...keys).filter((item) => typeof item === 'string');
}

export function entriesAt(data: unknown, ...keys: string[]): [string, unknown][] {
  const value = valueAt(data, ...keys);
  return isRecord(value) ? Object.entries(value) : [];
}
