import schema from '../../schema/choices.schema.json';
import { parseStored } from '../config/stored';
import { InputError } from '../errors';
import { maskSecrets } from '../text/secrets';
import { listOf } from '../text/words';
import { globProblem } from '../workspace/globs';

export const CHOICES_VERSION = 1;

/** What the owner wants done with one section. `schema/choices.schema.json` describes each key. */
export interface Choice {
  section: string;
  action: 'move' | 'archive' | 'delete' | 'rewrite' | 'keep';
  hash?: string;
  when?: string;
  pointer?: string;
  heading?: string;
  to?: string;
  paths?: string[];
  keep?: string[];
  text?: string;
}

export interface ChoicesFile<Entry extends Choice = Choice> {
  version: typeof CHOICES_VERSION;
  choices: Entry[];
}

/** Choices that cannot be carried out, with a line for each. */
export class RefusedChoices extends InputError {
  readonly reasons: string[];

  constructor(reasons: readonly string[]) {
    const masked = [...new Set(reasons)].map(maskSecrets);
    super(masked.join('; '));
    this.reasons = masked;
  }
}

/** Does something for each item. Where that is refused, it goes on, so that one error has every reason. */
export function eachOrRefuse<Item, Result>(
  items: Iterable<Item>,
  nameOf: (item: Item) => string,
  act: (item: Item) => Result,
): Result[] {
  const reasons: string[] = [];
  const results = [...items].flatMap((item) => {
    try {
      return [act(item)];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      reasons.push(...(error instanceof RefusedChoices ? error.reasons : [`${nameOf(item)}: ${error.message}`]));
      return [];
    }
  });
  if (reasons.length > 0) throw new RefusedChoices(reasons);
  return results;
}

const ACTIONS_BY_KEY = {
  when: ['move'],
  pointer: ['move'],
  heading: ['move'],
  paths: ['move'],
  to: ['move', 'archive'],
  keep: ['move', 'archive', 'delete'],
  text: ['rewrite'],
} satisfies Partial<Record<keyof Choice, Choice['action'][]>>;

/** Throws on what the schema lets pass: a key that its action would ignore, and empty or unusable values. */
export function checkChoice(choice: Choice): void {
  if (choice.action === 'keep') return;
  for (const [key, actions] of Object.entries<string[]>(ACTIONS_BY_KEY)) {
    const value = choice[key as keyof typeof ACTIONS_BY_KEY];
    if (value === undefined) continue;
    if (!actions.includes(choice.action))
      throw new InputError(`"${key}" goes with ${listOf(actions)}, not with ${choice.action}`);
    if ([value].flat().some((text) => text.trim() === '')) throw new InputError(`"${key}" is empty`);
    if ([value].flat().some((text) => /[^\P{Cc}\t\r\n]/u.test(text)))
      throw new InputError(`"${key}" holds a control character`);
  }
  if (choice.action === 'rewrite' && choice.text === undefined) throw new InputError('a rewrite needs "text"');
  for (const glob of choice.paths ?? []) {
    const leavesRepository = /^(?:[/~]|[A-Za-z]:)|(?:^|\/)\.\.(?:\/|$)/.test(glob);
    const problem = leavesRepository ? "it must start at the repository's root" : globProblem(glob);
    if (problem || /[`\r\n]/.test(glob))
      throw new InputError(`"${glob}" is no usable glob: ${problem ?? 'it holds a backtick or a line break'}`);
  }
}

/** Reads a choices file. `name` is what an error calls it. */
export function parseChoices(bytes: Uint8Array, name: string): ChoicesFile {
  return parseStored(bytes, schema, CHOICES_VERSION, (problem) => maskSecrets(`${name}: ${problem}`)) as ChoicesFile;
}
