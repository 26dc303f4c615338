import type { HardcodedFact } from '../audit/scores/compliance';
import { firstProblem, type Schema } from '../config/validate';
import { InputError } from '../errors';
import { numberAt, stringAt } from '../text/collections';
import { shortHash } from '../text/hash';
import { jsonValueOf } from '../text/json';
import { maskSecrets } from '../text/secrets';
import { streamLines } from '../transcripts/line-reader';
import { hasLines } from './append';
import type { Figures } from './figures';
import type { Identity } from './identity';

const FORMAT = 'ctxtare-fleet-history';
const HISTORY_VERSION = 1;
/** How every line starts. Within a line it cannot recur, since JSON escapes the quotes of a string. */
const OPENING = `{"format":"${FORMAT}"`;

export interface RecordedFact {
  id: string;
  path: string;
}

/** What is read back of a line. */
export interface HistoryLine extends Identity {
  time: string;
  commit: string | null;
  harness: string;
  tokenizer: string;
  /** Whether user-level files counted. */
  global: boolean;
  resident: number;
  facts: RecordedFact[];
}

export interface HistoryDamage {
  count: number;
  firstLine: number;
}

const TEXT = { type: 'string' };
const SCHEMA: Schema = {
  type: 'object',
  required: ['version', 'time', 'folder', 'remote', 'commit', 'harness', 'tokenizer', 'global', 'resident', 'facts'],
  properties: {
    version: { enum: [HISTORY_VERSION] },
    time: TEXT,
    folder: TEXT,
    harness: TEXT,
    tokenizer: TEXT,
    global: { type: 'boolean' },
    resident: { type: 'integer', minimum: 0 },
    facts: { type: 'array', items: { type: 'object', required: ['id', 'path'], properties: { id: TEXT, path: TEXT } } },
  },
};

export function recordFact({ what, path }: HardcodedFact): RecordedFact {
  return { id: shortHash(what), path: maskSecrets(path) };
}

export function toHistoryLine(
  repo: Figures & Identity & { name: string; commit: string | null },
  time: string,
  global: boolean,
): string {
  const { folder, remote, commit, harness, tokenizer, resident, parts, onDemand, dropped, counts } = repo;
  return JSON.stringify({
    format: FORMAT,
    version: HISTORY_VERSION,
    ...{ time, name: repo.name, folder, remote, commit, harness, tokenizer, global },
    ...{ resident, parts, onDemand, dropped, counts },
    waste: repo.waste.tokens,
    brokenSkillLinks: repo.brokenSkillLinks.length,
    compliance: repo.compliance.score,
    facts: repo.compliance.hardcoded.map(recordFact),
  });
}

function toLine(data: unknown, place: string): HistoryLine | undefined {
  if (stringAt(data, 'format') !== FORMAT) return undefined;
  const version = numberAt(data, 'version') ?? 0;
  if (version > HISTORY_VERSION) {
    throw new InputError(
      `cannot use the history ${place} has version ${version}, and this ctxtare reads up to version ${HISTORY_VERSION}; upgrade ctxtare`,
    );
  }
  return firstProblem(data, SCHEMA) ? undefined : (data as HistoryLine);
}

/** Whether a line could be what an interrupted write left. After a power cut that may be zeros. */
function mayBeTorn(text: string, data: unknown): boolean {
  return OPENING.startsWith(text) || text.includes(OPENING) || (data === undefined && /^(?:\{"|\0+$)/.test(text));
}

/** Hands over each sound line, oldest first, and tells of the others. A file that is no history is refused. */
export function readHistory(path: string, take: (line: HistoryLine) => void): HistoryDamage {
  const damage = { count: 0, firstLine: 0 };
  if (!hasLines(path)) return damage;
  let number = 0;
  let isHistory = false;
  let isForeign = false;
  for (const written of streamLines(path)) {
    number++;
    const text = written?.trim() ?? 'a line is too long';
    if (text === '') continue;
    // A run may have appended right after another was killed in the middle of a line.
    const start = Math.max(0, text.lastIndexOf(OPENING));
    const data = jsonValueOf(text.slice(start));
    const line = toLine(data, `${path}: line ${number}`);
    if (line) take(line);
    isHistory ||= line !== undefined;
    if (line && start === 0) continue;
    isForeign ||= !mayBeTorn(text, data);
    damage.count++;
    damage.firstLine ||= number;
  }
  if (isForeign && !isHistory)
    throw new InputError(`${path} is not a history of ctxtare fleet, so nothing was added to it`);
  return damage;
}
