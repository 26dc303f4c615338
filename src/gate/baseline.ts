import { SEVERITIES } from '../../rules/rule';
import type { Audit } from '../audit/run/audit';
import type { KnownFinding } from '../audit/run/comparison';
import { measureCompliance } from '../audit/scores/compliance';
import { parseStored } from '../config/stored';
import type { Schema } from '../config/validate';
import { compareText } from '../text/words';

const BASELINE_VERSION = 1;

/** A recorded run. It holds no time and no absolute path, so the same tree gives the same bytes. */
export interface Baseline {
  format: 'ctxtare-baseline';
  version: number;
  /** What was audited: `repository`, `folders`, `library` or `files`. */
  scope: string;
  cwd: string;
  agents: { harness: string; tokenizer: string; resident: number }[];
  compliance?: number;
  findings: KnownFinding[];
}

const TEXT = { type: 'string' };
const COUNT = { type: 'integer', minimum: 0 };

function objectOf(properties: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  return { type: 'object', required: Object.keys(properties), properties: { ...properties, ...optional } };
}

const SCHEMA = objectOf(
  {
    format: { enum: ['ctxtare-baseline'] },
    version: { enum: [BASELINE_VERSION] },
    scope: TEXT,
    cwd: TEXT,
    agents: { type: 'array', items: objectOf({ harness: TEXT, tokenizer: TEXT, resident: COUNT }) },
    findings: {
      type: 'array',
      items: objectOf({
        path: TEXT,
        rule: TEXT,
        fingerprint: TEXT,
        severity: { enum: SEVERITIES },
        line: COUNT,
        tokens: COUNT,
        message: TEXT,
      }),
    },
  },
  { compliance: COUNT },
);

export function toBaseline({ workspace, cwd, settings, inUse, findings }: Audit): Baseline {
  // Single files and libraries of skills have no instructions or memory to score.
  const isWhole = settings.focus === undefined || settings.focus.on === 'folders';
  return {
    format: 'ctxtare-baseline',
    version: BASELINE_VERSION,
    scope: settings.focus?.on ?? 'repository',
    cwd: workspace.display(cwd),
    agents: inUse.map((agent) => ({
      harness: agent.harness.id,
      tokenizer: agent.tokenizer.id,
      resident: agent.total('resident'),
    })),
    compliance: isWhole ? measureCompliance({ workspace, settings, inUse }).score : undefined,
    findings: findings
      .map(({ path, rule, fingerprint, severity, line, tokens, message }) => ({
        path,
        rule,
        fingerprint,
        severity,
        line,
        tokens,
        message,
      }))
      .sort(
        (a, b) =>
          compareText(a.path, b.path) || compareText(a.rule, b.rule) || compareText(a.fingerprint, b.fingerprint),
      ),
  };
}

export function parseBaseline(bytes: Uint8Array, name: string): Baseline {
  const fail = (problem: string) =>
    problem.includes('upgrade ctxtare')
      ? `cannot use the baseline ${name}: ${problem}`
      : `the baseline ${name} is damaged: ${problem}; record it again with --baseline`;
  return parseStored(bytes, SCHEMA, BASELINE_VERSION, fail) as Baseline;
}
