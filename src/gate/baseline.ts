import { SEVERITIES } from '../../rules/rule';
import type { KnownFinding } from '../audit/run/comparison';
import { parseStored } from '../config/stored';
import type { Schema } from '../config/validate';
import { TOKENIZER_IDS, type TokenizerId } from '../tokens';
import type { Checks } from './loosening';
import type { Part } from './parts';
import type { Program } from './programs';

export const BASELINE_VERSION = 1;

export interface RecordedAgent {
  harness: string;
  tokenizer: TokenizerId;
  resident: number;
  parts?: Part[];
}

/**
 * A recorded run. It holds no time and no absolute path, so the same tree gives the same bytes.
 * The first release wrote none of the optional keys but `compliance`, and it ignores them when it reads.
 */
export interface Baseline {
  format: 'ctxtare-baseline';
  version: number;
  /** Of the rules. */
  edition?: number;
  /** What was audited: `repository`, `folders`, `library` or `files`. */
  scope: string;
  cwd: string;
  /** True if the agents are those that the repository showed, and not a choice of the user's. */
  detected?: boolean;
  agents: RecordedAgent[];
  /** A folder has only the parts that a start at the top lacks. */
  folders?: { cwd: string; agents: RecordedAgent[] }[];
  /** The files that agents get, always or on demand, each with a hash of its text. */
  reached?: { path: string; hash: string; harnesses: string[] }[];
  programs?: Program[];
  checks?: Checks;
  compliance?: number;
  findings: KnownFinding[];
}

const TEXT = { type: 'string' };
const COUNT = { type: 'integer', minimum: 0 };
const FLAG = { type: 'boolean' };

function objectOf(properties: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  return { type: 'object', required: Object.keys(properties), properties: { ...properties, ...optional } };
}

function listOf(items: Schema): Schema {
  return { type: 'array', items };
}

function schema(): Schema {
  const sections = { type: 'object', additionalProperties: COUNT };
  const part = objectOf({ path: TEXT, kind: TEXT, tokens: COUNT }, { name: TEXT, sections });
  const agents = listOf(
    objectOf({ harness: TEXT, tokenizer: { enum: TOKENIZER_IDS }, resident: COUNT }, { parts: listOf(part) }),
  );
  const severity = { enum: SEVERITIES };
  const finding = { path: TEXT, rule: TEXT, fingerprint: TEXT, severity, line: COUNT, tokens: COUNT, message: TEXT };
  const harnesses = listOf(TEXT);
  const program = { kind: { enum: ['server', 'hook'] }, name: TEXT, declaredIn: TEXT, hash: TEXT, harnesses };
  const suppression = objectOf({ path: TEXT, line: COUNT, scope: TEXT, rules: listOf(TEXT) });
  const rules = { type: 'object', additionalProperties: TEXT };
  const overrides = listOf(objectOf({ files: listOf(TEXT), rules }));
  const lists = { exclude: listOf(TEXT), harnesses, resident: listOf(TEXT), facts: listOf(objectOf({ name: TEXT })) };
  const config = objectOf({}, { rules, overrides, budget: COUNT, failOn: TEXT, ...lists });
  return objectOf(
    {
      format: { enum: ['ctxtare-baseline'] },
      version: { enum: [BASELINE_VERSION] },
      scope: TEXT,
      cwd: TEXT,
      agents,
      findings: listOf(objectOf(finding)),
    },
    {
      edition: COUNT,
      detected: FLAG,
      folders: listOf(objectOf({ cwd: TEXT, agents })),
      reached: listOf(objectOf({ path: TEXT, hash: TEXT, harnesses })),
      programs: listOf(objectOf({ ...program, measured: FLAG })),
      checks: objectOf({ config, suppressions: listOf(suppression) }, { path: TEXT }),
      compliance: COUNT,
    },
  );
}

export function parseBaseline(bytes: Uint8Array, name: string): Baseline {
  const fail = (problem: string) =>
    problem.includes('upgrade ctxtare')
      ? `cannot use the baseline ${name}: ${problem}`
      : `the baseline ${name} is damaged: ${problem}; record it again with --baseline`;
  return parseStored(bytes, schema(), BASELINE_VERSION, fail) as Baseline;
}
