import { type Diagnostic, DiagnosticSeverity, DiagnosticTag } from 'vscode-languageserver';
import type { Audit } from '../audit/run/audit';
import type { Finding } from '../audit/run/findings';
import { configPathOf } from '../config/config';
import { groupBy, uniqueBy } from '../text/collections';
import { maskSecrets } from '../text/secrets';
import type { SourceFile } from '../workspace/source-file';
import { parseJson } from '../workspace/structured';
import type { OpenFile } from './buffers';
import { FILE_START, Positions, trimmedEnd } from './positions';
import type { Project } from './project';
import { type PlacedFinding, type Projects, realPathOf } from './projects';
import type { RulePages } from './rule-pages';

export const SOURCE = 'ctxtare';

/** A diagnostic that still lacks its positions, which depend on how the editor holds the file. */
interface Placed {
  real: string;
  file?: SourceFile;
  range?: Finding['range'];
  fields: Omit<Diagnostic, 'range'>;
}

function severityOf({ severity, evidence }: Finding): DiagnosticSeverity {
  if (severity === 'info') return evidence === 'heuristic' ? DiagnosticSeverity.Hint : DiagnosticSeverity.Information;
  return severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning;
}

/** Whether a finding's range is the text past an agent's cut-off. */
function isCutOff({ inUse }: Audit, { range }: Finding): boolean {
  return inUse.some(({ context }) => context.faults.some((fault) => fault.kind === 'cut' && fault.range === range));
}

function ofFinding({ audit, finding, real }: PlacedFinding, pages: RulePages): Placed {
  const { file, range, rule, message, source } = finding;
  const fields = {
    severity: severityOf(finding),
    source: SOURCE,
    code: rule,
    codeDescription: { href: pages.linkTo(rule) ?? source.url },
    message,
    tags: range && isCutOff(audit, finding) ? [DiagnosticTag.Unnecessary] : undefined,
  };
  return { real, file, range: file && range && trimmedEnd(file, range), fields };
}

function failure(message: string): Placed['fields'] {
  return { severity: DiagnosticSeverity.Error, source: SOURCE, message: maskSecrets(message) };
}

/** An audit that cannot start is nearly always the config's doing, so that is where its error stands. */
function ofError(project: Project, error: string): Placed {
  const { opened } = project;
  const path = opened && configPathOf(opened.workspace, opened.folder);
  const file = path ? opened.workspace.read(path) : undefined;
  const parsed = file && parseJson(file.text, true);
  const range = file && parsed && !parsed.ok ? file.lineAround(parsed.offset) : undefined;
  return { real: file?.real ?? path ?? project.path, file, range, fields: failure(`Nothing is checked: ${error}`) };
}

function failuresOf(project: Project): Placed[] {
  const { audit, error, unread } = project.result;
  if (!audit) return [ofError(project, error)];
  return unread.map(({ path, reason }) => ({
    real: realPathOf(audit.workspace, path),
    fields: failure(`Cannot read ${path}: ${reason}`),
  }));
}

function positioned(placed: readonly Placed[], open?: OpenFile): Diagnostic[] {
  const positions = new Positions(placed.find(({ file }) => file)?.file?.text ?? '', open);
  return placed.map(({ range, fields }) => ({ range: range ? positions.rangeOf(range) : FILE_START, ...fields }));
}

/** By URI, the diagnostics of every open file and of every other file that has some. */
export function diagnosticsOf(
  projects: Projects,
  files: readonly OpenFile[],
  pages: RulePages,
): Map<string, Diagnostic[]> {
  const failures = uniqueBy(projects.all.flatMap(failuresOf), ({ real, fields }) => `${real} ${fields.message}`);
  const byPath = groupBy([...projects.findings.map((own) => ofFinding(own, pages)), ...failures], ({ real }) => real);
  const open = new Set(files.map(({ real }) => real));
  const closed = [...byPath].filter(([real]) => !open.has(real));
  return new Map([
    ...closed.map(([real, placed]) => [projects.uriOf(real), positioned(placed)] as const),
    ...files.map((file) => [file.uri, positioned(file.isAudited ? (byPath.get(file.real) ?? []) : [], file)] as const),
  ]);
}
