import { compareText } from '../../src/text/words';
import { getEncoding } from '../../src/tokens/encoding';
import { START } from '../../src/tokens/estimate';
import { featuresOf, seamName } from '../../src/tokens/features';
import type { Weights } from '../../src/tokens/prices';
import { leastGroupsFor, spreadOf } from './priors';
import { type Row, solveRidge } from './ridge';

export interface Example {
  group: string;
  features: Map<string, number>;
  tokens: number;
}

/** What the edges of a message add to each count. It is fitted so as not to bend the other weights, then left out. */
const FRAME = 'frame';
/** The errors of a text's tokens are taken as independent, each with about this variance. */
const VARIANCE_PER_TOKEN = 0.1;
/** Smaller weights are not worth their room in the package. */
const LEAST_WEIGHT = 0.005;

export function featuresOfText(text: string): Map<string, number> {
  const encoding = getEncoding('o200k');
  const { bytes, tokens } = encoding.encode(text);
  const amounts = new Map([[FRAME, 1]]);
  let before = START;
  let start = 0;
  for (const token of tokens) {
    const end = start + (token & 0xff);
    const { names, head, spaced, tail } = featuresOf(bytes, start, end, token >> 8, encoding);
    for (const name of [...names, seamName(before, head, spaced)]) amounts.set(name, (amounts.get(name) ?? 0) + 1);
    before = tail;
    start = end;
  }
  return amounts;
}

function wellAttested(examples: readonly Example[]): string[] {
  const groups = new Map<string, Set<string>>();
  for (const { group, features } of examples) {
    for (const name of features.keys()) {
      const seenIn = groups.get(name);
      if (seenIn) seenIn.add(group);
      else groups.set(name, new Set([group]));
    }
  }
  return [...groups].filter(([name, seenIn]) => seenIn.size >= leastGroupsFor(name)).map(([name]) => name);
}

export function train(examples: readonly Example[], priors: Weights): Weights {
  const names = [...new Set([...Object.keys(priors), ...wellAttested(examples)])].sort(compareText);
  const columnOf = new Map(names.map((name, column) => [name, column]));
  const rows = examples.map(({ features, tokens }): Row => {
    const columns: number[] = [];
    const amounts: number[] = [];
    for (const [name, amount] of features) {
      const column = columnOf.get(name);
      if (column === undefined) continue;
      columns.push(column);
      amounts.push(amount);
    }
    const trust = 1 / (VARIANCE_PER_TOKEN * tokens);
    return { columns: new Int32Array(columns), amounts: new Float64Array(amounts), target: tokens, trust };
  });
  const solution = solveRidge(
    rows,
    Float64Array.from(names, (name) => priors[name] ?? 0),
    Float64Array.from(names, (name) => spreadOf(name) ** -2),
  );
  const weights = names.map((name, column) => [name, Number((solution[column] as number).toFixed(3))] as const);
  return Object.fromEntries(weights.filter(([name, weight]) => name !== FRAME && Math.abs(weight) >= LEAST_WEIGHT));
}
