import { version } from '../../package.json';
import { RULES } from '../../rules';
import type { Rule } from '../../rules/rule';
import type { Audit } from '../audit/run/audit';
import type { KnownFinding } from '../audit/run/comparison';
import type { Finding } from '../audit/run/findings';
import type { Outcome } from '../audit/views/outcome';
import { reportAgent } from '../audit/views/report';
import { maskSecrets } from '../text/secrets';
import { isAbsolute } from '../workspace/paths';
import { growthFailures } from './comparison/wording';
import { adviceOf, basisOf, isWhole, unmeasuredGroups } from './overview';
import { inertLine } from './terminal';

const SCHEMA = 'https://json.schemastore.org/sarif-2.1.0.json';
const LEVELS = { error: 'error', warn: 'warning', info: 'note' } as const;
const ROOT = '%SRCROOT%';

/** In a SARIF message, brackets make a link and braces a placeholder. */
function message(text: string): { text: string } {
  return {
    text: inertLine(maskSecrets(text))
      .replace(/(?<!\\)(\\*)([[\]])/g, '$1$1\\$2')
      .replace(/[{}]/g, '$&$&'),
  };
}

/** The folder that a path starts from. No base has an address, so the log is the same on every machine. */
function baseOf(path: string): { id: string; description: string; rest: string } {
  if (path.startsWith('~/')) return { id: 'HOME', description: "The user's home folder", rest: path.slice(2) };
  const up = /^(?:\.\.\/)*/.exec(path)?.[0].length ?? 0;
  if (up === 0) return { id: ROOT, description: 'The root of the repository', rest: path };
  return { id: `PARENT${up / 3}`, description: `${path.slice(0, up)} from the repository`, rest: path.slice(up) };
}

function encodePath(path: string): string {
  // The trip through bytes mends a lone surrogate, which `encodeURIComponent` refuses.
  return Buffer.from(path).toString().split('/').map(encodeURIComponent).join('/');
}

function artifactAt(path: string): { uri: string; uriBaseId?: string } {
  // Only a file on another Windows drive or share has no relative path.
  if (isAbsolute(path))
    return { uri: `file://${path.startsWith('/') ? '' : '/'}${encodePath(path).replace('%3A', ':')}` };
  const { id, rest } = baseOf(path);
  return { uri: encodePath(rest), uriBaseId: id };
}

function describeRule({ name, summary, why, limits, severity, evidence, source }: Rule) {
  return {
    id: name,
    shortDescription: message(summary),
    fullDescription: message(why),
    help: message(`${why} Limits: ${limits}`),
    helpUri: /^https:/.test(source.url) ? source.url : undefined,
    defaultConfiguration: { level: LEVELS[severity] },
    properties: { tags: [name.split('/')[0], evidence], precision: evidence === 'enforced' ? 'high' : 'medium' },
  };
}

function resultOf({ rule, severity, path, fingerprint }: KnownFinding, text: string, region: object, rules: Rule[]) {
  const artifactLocation = artifactAt(path);
  const where = artifactLocation.uriBaseId === ROOT ? '' : `In ${path}, outside the repository: `;
  return {
    ruleId: rule,
    // -1, for a baseline's rule that no longer exists, is SARIF's own "unknown".
    ruleIndex: rules.findIndex(({ name }) => name === rule),
    level: LEVELS[severity],
    message: message(where + text),
    locations: [{ physicalLocation: { artifactLocation, region } }],
    partialFingerprints: { 'ctxtare/v1': fingerprint },
  };
}

function currentResult(audit: Audit, finding: Finding, rules: Rule[]) {
  const { line, endLine, column, endColumn, range, tokens, evidence, harnesses, source, onlyFrom } = finding;
  const columns = range && range.end > range.start ? { startColumn: column, endColumn } : {};
  const text = `${finding.message}. ${adviceOf(finding)} (${basisOf(audit, finding)})`;
  return {
    ...resultOf(finding, text, { startLine: line, endLine, ...columns }, rules),
    properties: { tokens, evidence, harnesses, source, onlyFrom },
  };
}

function invocationOf(outcome: Outcome) {
  const failed = new Set(outcome.audit.workspace.gaps.flatMap(({ path, failed }) => (failed ? path : [])));
  const unmeasured = unmeasuredGroups(outcome.audit).flatMap(({ names, reason }) =>
    names.map((name) => ({
      level: failed.has(name) ? 'error' : 'note',
      message: message(`Unmeasured: ${name}: ${reason}`),
    })),
  );
  const growth = growthFailures(outcome.comparison).map((failure) => ({ level: 'warning', message: message(failure) }));
  return { executionSuccessful: isWhole(outcome.audit), toolExecutionNotifications: [...growth, ...unmeasured] };
}

/** For the names in the property bags, which viewers show too. A URI has to stay exact. */
function inert(key: string, value: unknown): unknown {
  return typeof value === 'string' && key !== 'uri' && key !== 'text' ? inertLine(maskSecrets(value)) : value;
}

export function renderSarif(outcome: Outcome): string {
  const { audit, comparison, files, library, folders } = outcome;
  const { new: added = [], fixed = [], fromNewerRules, ...change } = comparison ?? {};
  const all = [...audit.findings, ...fixed];
  const names = new Set(all.map(({ rule }) => rule));
  const rules = RULES.filter(({ name }) => names.has(name));
  const isNew = new Set(added.map(({ fingerprint }) => fingerprint));
  const results = [
    ...audit.findings.map((finding) => ({
      ...currentResult(audit, finding, rules),
      baselineState: comparison && (isNew.has(finding.fingerprint) ? 'new' : 'unchanged'),
    })),
    ...fixed.map((finding) => ({
      ...resultOf(finding, finding.message, { startLine: Math.max(1, finding.line) }, rules),
      baselineState: 'absent',
    })),
  ];
  const bases = ['.', ...all.map(({ path }) => path)].map(baseOf);
  // Counting reads files, which can add to what is unmeasured.
  const agents = audit.agents.map(reportAgent);
  const run = {
    tool: { driver: { name: 'ctxtare', version, semanticVersion: version, rules: rules.map(describeRule) } },
    invocations: [invocationOf(outcome)],
    originalUriBaseIds: Object.fromEntries(
      bases.map(({ id, description }) => [id, { description: message(description) }]),
    ),
    columnKind: 'utf16CodeUnits',
    results,
    properties: { agents, comparison: comparison && change, files, library, folders },
  };
  return JSON.stringify({ $schema: SCHEMA, version: '2.1.0', runs: [run] }, inert, 2);
}
