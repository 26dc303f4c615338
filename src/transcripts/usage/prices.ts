import { InputError } from '../../errors';
import type { TokenUsage } from '../events';

/** For a million tokens of each kind, in any one currency. */
export type Prices = TokenUsage;

const KINDS = new Map<string, keyof Prices>([
  ['input', 'input'],
  ['output', 'output'],
  ['cacheread', 'cacheRead'],
  ['cachewrite', 'cacheWrite'],
]);
export const PRICES_EXAMPLE = 'input=3,output=15,cache-read=0.3,cache-write=3.75';

/** Cached tokens without a price of their own cost as much as other input. */
export function parsePrices(text: string): Prices {
  const given: Partial<Prices> = {};
  for (const pair of text.split(',')) {
    const [, name = '', price] = /^\s*([\w-]+)=(\d+(?:\.\d*)?|\.\d+)\s*$/.exec(pair) ?? [];
    const kind = KINDS.get(name.toLowerCase().replace(/[-_]/g, ''));
    if (!kind) throw new InputError(`cannot read the price "${pair}"; write prices as in ${PRICES_EXAMPLE}`);
    given[kind] = Number(price);
  }
  const { input, output } = given;
  if (input === undefined || output === undefined)
    throw new InputError(`prices need input and output, as in ${PRICES_EXAMPLE}`);
  return { input, output, cacheRead: given.cacheRead ?? input, cacheWrite: given.cacheWrite ?? input };
}

/** Undefined without prices. */
export function costOf(usage: TokenUsage, prices: Prices | undefined): number | undefined {
  if (!prices) return undefined;
  const { input, output, cacheRead, cacheWrite } = usage;
  return (
    Math.round(
      input * prices.input + output * prices.output + cacheRead * prices.cacheRead + cacheWrite * prices.cacheWrite,
    ) / 1e6
  );
}
