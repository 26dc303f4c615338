import { createHash } from 'node:crypto';
import { InputError } from '../../errors';
import { entriesAt, stringAt, stringsAt, valueAt } from '../../text/collections';
import { jsonValueOf } from '../../text/json';
import { decodeText } from '../../workspace/decode';
import { disk } from '../../workspace/file-system';
import { readInput } from '../../workspace/input';
import { Locator } from '../../workspace/locator';
import { absolutePath, join } from '../../workspace/paths';
import type { Probe } from './probe';

const VERSION = 1;

export function baselineFile(folder: string): string {
  return join(folder, 'answers.json');
}

function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}

const keyOf = ({ prompt, markers }: Probe) => digest([prompt, markers]);

function readStored(file: string): unknown {
  if (new Locator(disk).locate(absolutePath(file)).type === 'missing') return undefined;
  const data = jsonValueOf(decodeText(readInput(file)));
  const version = valueAt(data, 'version');
  if (version !== undefined && version !== VERSION) {
    throw new InputError(
      `${file} has version ${JSON.stringify(version)}, and this ctxtare reads version ${VERSION}; upgrade ctxtare`,
    );
  }
  if (version === undefined || stringAt(data, 'setup') === undefined) {
    throw new InputError(`${file} is not a baseline of ctxtare ablate; remove it or name another folder`);
  }
  return data;
}

export type WriteFile = (path: string, text: string) => void;

/** The answers given with the target present, kept between runs. */
export class StoredAnswers {
  /** Whether stored answers were passed over, because the tree or the runner has changed. */
  readonly isStale: boolean;
  private readonly file: string;
  private readonly setup: string;
  private readonly answers = new Map<string, string[]>();

  /** `setup` is everything but the probe that an answer depends on. */
  constructor(
    folder: string,
    setup: unknown,
    private readonly write: WriteFile,
  ) {
    this.file = baselineFile(folder);
    this.setup = digest(setup);
    const stored = readStored(this.file);
    this.isStale = stored !== undefined && stringAt(stored, 'setup') !== this.setup;
    if (this.isStale) return;
    for (const [key] of entriesAt(stored, 'answers')) this.answers.set(key, stringsAt(stored, 'answers', key));
  }

  answersTo(probe: Probe): string[] {
    return this.answers.get(keyOf(probe)) ?? [];
  }

  /** Saves at once, so that an interrupted run keeps what was paid for. */
  add(probe: Probe, answer: string): void {
    this.answers.set(keyOf(probe), [...this.answersTo(probe), answer]);
    this.save();
  }

  save(): void {
    const answers = Object.fromEntries(this.answers);
    this.write(this.file, `${JSON.stringify({ version: VERSION, setup: this.setup, answers }, null, 2)}\n`);
  }
}
