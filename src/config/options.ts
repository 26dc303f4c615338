import schema from '../../schema/config.schema.json';
import { InputError } from '../errors';
import { isRecord } from '../text/collections';
import { type Config, meaningProblem } from './config';
import { firstProblem, type Schema } from './validate';

const TEXT = { type: 'string' };
const SWITCH = { type: 'boolean' };
const AMOUNTS = ['budget', 'window'];

/** The config's keys and the library's own. Programs pass larger objects, and amounts that they have computed. */
const OPTIONS: Schema = {
  definitions: schema.definitions,
  properties: {
    ...schema.properties,
    version: {},
    budget: { type: 'number', minimum: 0 },
    window: { type: 'number', minimum: 1 },
    cwd: TEXT,
    config: TEXT,
    home: TEXT,
    env: { type: 'object' },
    global: SWITCH,
    registry: SWITCH,
    demote: SWITCH,
    only: { type: 'array', items: TEXT },
    onProgress: { type: 'function' },
  },
};

/** The options of a library call, checked as a config is. One that is null or undefined counts as left out. */
export function checkedOptions<Options extends object>(options: Options): Options {
  if (!isRecord(options)) throw new InputError('the options must be an object');
  const given = Object.entries(options).filter(([, value]) => value !== undefined && value !== null);
  // An amount often comes from an environment variable.
  const isDigits = (key: string, value: unknown) => AMOUNTS.includes(key) && /^\d+$/.test(String(value));
  const checked = Object.fromEntries(given.map(([key, value]) => [key, isDigits(key, value) ? Number(value) : value]));
  const problem = firstProblem(checked, OPTIONS) ?? meaningProblem(checked as Config);
  if (problem) throw new InputError(`wrong option: ${problem}`);
  return checked as Options;
}

export function checkedText(value: unknown, name: string): string {
  if (typeof value !== 'string') throw new InputError(`${name} must be a string`);
  return value;
}
