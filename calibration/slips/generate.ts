import { isDeepStrictEqual } from 'node:util';
import { nameOf } from '../../src/harnesses/shapes/wording';
import { groupBy, isRecord, uniqueBy } from '../../src/text/collections';
import { Samples } from '../agreement/samples';
import { harnessOf, SETUPS, type Setup } from './setups';
import { type Spot, spotsOf } from './spots';

type Data = Record<string, unknown>;

export type SlipKind = 'sound' | 'allowed' | 'type' | 'list' | 'case' | 'value' | 'missing' | 'path' | 'key';

/** One set-up with one slip. A file is stored as its difference from the set-up's. */
export interface SlipCase {
  setup: string;
  kind: SlipKind;
  at: string;
  /** The keys at the top that have another value, and those that are gone. */
  set: Data;
  unset?: string[];
}

interface Generated extends SlipCase {
  /** True for the few slips at its place that show what a slip there costs. */
  isTelling: boolean;
}

/** The launch of an agent sets these itself, whatever the file says. */
const SET_BY_LAUNCH =
  /^codex\/(?:user-)?config (?:model_provider$|check_for_update|analytics|feedback)|^gemini\/settings security$/;

/** Keys without which an entry says nothing, whether or not its table requires them. */
const NAMING_KEYS = ['type', 'command', 'url', 'name', 'description', 'version'];

/** Places whose like another set-up or key has. The sweep leaves them to the draws. */
const ALIKE: Record<string, RegExp> = {
  'claude/command': /./,
  'claude/plugin': /^hooks(?:\[|\.(?!Pre))|^(?:mcp|lsp)Servers\[|\.(?:oauth|headers)/,
  'claude/marketplace': /^plugins\[0\]\.(?!source)\w+[.[]/,
  'claude/plugin-hooks': /^hooks\.(?!Stop$|Perm\w+$)/,
  'codex/config': /\./,
  'codex/subagent': /\.|^[e-m]/,
  'gemini/settings': /^(?:ui|general|security|output|hooks)\.|^mcpServers\.depot|\[0\]$/,
  'opencode/config': /^(?:mode|lsp|agent|permission)\.|\.models\..*\..*\.|\[0\]$/,
  'opencode/subagent': /^permission\./,
};

function otherCase(word: string): string {
  return word.replace(/[a-z]/i, (letter) => (letter < 'a' ? letter.toLowerCase() : letter.toUpperCase()));
}

function otherSpelling(key: string): string {
  if (/[_-]/.test(key)) return key.replace(/[_-](.)/g, (_, letter: string) => letter.toUpperCase());
  return /^[a-z]+[A-Z]/.test(key) ? key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`) : otherCase(key);
}

/** The wrong values for a spot, the most telling first. */
function* wrongValues({ shape, value }: Spot): Iterable<[SlipKind, unknown]> {
  if (Array.isArray(value)) {
    yield ['list', value.every((item) => typeof item === 'string') ? value.join(' ') : value[0]];
    yield ['type', true];
  } else if (isRecord(value)) {
    yield ['type', 'sample'];
    yield ['list', [value]];
  } else if (typeof value === 'string') {
    if (shape.type === 'choice') yield ['case', otherCase(value)];
    if (value.startsWith('./')) yield ['path', value.slice(2)];
    yield ['list', [value]];
    yield ['type', 5];
    yield ['type', true];
    if (shape.type === 'choice' || (shape.type === 'text' && shape.form?.holds('two words') === false))
      yield ['value', 'two words'];
    if (/^\.\/.*\/.*\.md$/.test(value)) yield ['path', value.replace(/[^/]*$/, '')];
  } else {
    yield ['type', String(value)];
    yield ['list', [value]];
    yield typeof value === 'number' ? ['value', -1] : ['type', 0];
  }
}

function difference(setup: Setup, kind: SlipKind, at: string, data: Data): SlipCase {
  const set = Object.entries(data).filter(([key, value]) => !isDeepStrictEqual(value, setup.data[key]));
  const unset = Object.keys(setup.data).filter((key) => !(key in data));
  return { setup: setup.name, kind, at, set: Object.fromEntries(set), ...(unset.length > 0 && { unset }) };
}

export function setupOf({ setup }: SlipCase): Setup {
  const found = SETUPS.find(({ name }) => name === setup);
  if (!found) throw new Error(`no set-up is called ${setup}`);
  return found;
}

export function dataOf(slip: SlipCase): Data {
  const entries = Object.entries({ ...setupOf(slip).data, ...slip.set });
  return Object.fromEntries(entries.filter(([key]) => !slip.unset?.includes(key)));
}

export function idOf({ setup, set, unset }: SlipCase): string {
  return JSON.stringify([setup, set, unset]);
}

export function soundCase(setup: Setup): SlipCase {
  return difference(setup, 'sound', '', setup.data);
}

function slipsAt(setup: Setup, spot: Spot): Generated[] {
  const { path, value, place, isWritten, isRequired } = spot;
  const at = nameOf(path).slice(1, -1);
  const key = path.at(-1);
  const files = [...wrongValues(spot)].map(([kind, wrong]): [SlipKind, Data] => [kind, place(wrong)]);
  if (isRequired || (isWritten && NAMING_KEYS.includes(String(key)))) files.unshift(['missing', place(undefined)]);
  if (isWritten && typeof key === 'string' && !spot.isNamedByUser)
    files.push(['key', place(value, otherSpelling(key))]);
  if (SET_BY_LAUNCH.test(`${setup.name} ${at}`)) return [];
  return files.map(([kind, data], index) => ({
    ...difference(setup, kind, at, data),
    isTelling: isWritten ? files[index - 1]?.[0] !== kind : index === 0 && !ALIKE[setup.name]?.test(at),
  }));
}

/** Every slip that can be made in a set-up. */
export function slipsIn(setup: Setup): Generated[] {
  return uniqueBy(
    spotsOf(setup.shape, setup.data).flatMap((spot) => slipsAt(setup, spot)),
    idOf,
  );
}

/** A sound file for each value that a table allows, which shows that the agent still takes it. */
export function allowedValuesIn(setup: Setup): SlipCase[] {
  const cases = spotsOf(setup.shape, setup.data).flatMap(({ path, shape, place }) => {
    const at = nameOf(path).slice(1, -1);
    // The recorder has no PowerShell, and signs in with a key.
    const isAlike = ALIKE[setup.name]?.test(at) || /^profiles|^permission\.(?!edit)|\]\.shell$|^forced_login/.test(at);
    const values = shape.type === 'choice' && !isAlike ? shape.values : [];
    return values.map((value) => difference(setup, 'allowed', `${at}=${value}`, place(value)));
  });
  return uniqueBy(cases, idOf);
}

/** Draws slips from each agent in turn, then by set-up, so that the long tables do not crowd out the rest. */
export function drawSlips(setups: Setup[], seed: number, count: number, isKnown: (slip: SlipCase) => boolean) {
  const samples = new Samples(seed);
  const agents = [...groupBy(setups, harnessOf).values()].map((own) =>
    own.map((setup) => slipsIn(setup).filter((slip) => !isKnown(slip))),
  );
  const drawn: Generated[] = [];
  while (drawn.length < count && agents.flat().some((pool) => pool.length > 0)) {
    for (const pools of agents) {
      const pool = samples.pick(pools.filter(({ length }) => length > 0));
      if (pool && drawn.length < count) drawn.push(...pool.splice(samples.below(pool.length), 1));
    }
  }
  return drawn;
}
