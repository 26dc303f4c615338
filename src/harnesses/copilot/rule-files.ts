import { findField } from '../../markdown/front-matter';
import { stringAt, stringsAt, valueAt } from '../../text/collections';
import { splitGlobs } from '../../workspace/globs';
import { basename, dirname, isInside, join, relative, resolveFrom } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Entry, Fault } from '../context';
import { afterBom, encodingFault, faultIn } from '../faults';
import { defectFault, fieldRange, lateFrontMatter, missingFrontMatter, yamlDefect } from '../front-matter-faults';
import type { Ledger } from '../ledger';
import { parseLooseYaml } from '../loose-yaml';
import { checkUnexpandedImports } from '../mentions';
import { addMisplaced } from '../misplaced';
import { walkFiles } from '../walk';
import type { Places } from './places';

const SCOPE_KEYS = ['applyTo', 'paths'];
const EVERYTHING = ['*', '**', '**/*'];
const EXTENSION = /\.instructions\.md$/i;
/** The recorded size of the words above the table of scoped rules. */
const TABLE_CHARACTERS = 499;

interface RuleFolder {
  path: string;
  /** The folder that globs and the table's paths start from; none for the user's rules. */
  base?: string;
  isBorrowed?: boolean;
}

interface Header {
  /** Empty for a rule that is always sent. */
  globs: string[];
  description: string;
  isExcluded: boolean;
  /** Why a rule that was meant to be scoped is not. */
  fault?: Fault;
}

function globsOf(value: unknown): string[] {
  const globs = typeof value === 'string' ? splitGlobs(value) : stringsAt(value).map((glob) => glob.trim());
  return globs.length === 1 && EVERYTHING.includes(globs[0] as string) ? [] : globs;
}

function readHeader(file: SourceFile): Header {
  const plain = { globs: [], description: '', isExcluded: false };
  const yaml = file.frontMatter?.yaml;
  if (!yaml) {
    const isLate = globsOf(lateFrontMatter(file)?.data.applyTo).length > 0;
    return isLate
      ? { ...plain, fault: defectFault(file, missingFrontMatter(file), 'always-loaded', 'rule-forms') }
      : plain;
  }
  const {
    data,
    errors: [error],
  } = parseLooseYaml(file, file.slice(yaml));
  if (error) {
    // Of broken front matter only a scope on one line is read.
    const field = SCOPE_KEYS.map((key) => findField(file.text, yaml, key)).find(Boolean);
    const [line = '', below] = field ? file.slice(field.value).split(/\r?\n/) : [];
    const fault =
      line === '' && below
        ? defectFault(file, yamlDefect(file, yaml, error), 'always-loaded', 'rule-forms')
        : undefined;
    return { ...plain, globs: globsOf(line.replace(/^(["'])(.*)\1$/, '$2')), fault };
  }
  const scope = SCOPE_KEYS.map((key) => valueAt(data, key)).find((value) => value !== undefined);
  const isMisnamed =
    scope === undefined && globsOf(valueAt(data, 'globs')).length > 0 && valueAt(data, 'alwaysApply') !== true;
  const cause = 'only `applyTo` scopes a rule, and `globs` is not read';
  return {
    globs: globsOf(scope),
    description: stringAt(data, 'description') ?? '',
    isExcluded: [valueAt(data, 'excludeAgent')]
      .flat()
      .some((agent) => agent === 'coding-agent' || agent === 'cloud-agent'),
    fault: isMisnamed
      ? faultIn(file, fieldRange(file, 'globs'), {
          kind: 'always-loaded',
          cause,
          remedy: 'Add `applyTo` with the same globs.',
          recording: 'rule-forms',
        })
      : undefined,
  };
}

function ruleFolders({ workspace, cwd }: Ledger, { home, ends }: Places): RuleFolder[] {
  const extra = (workspace.env.COPILOT_CUSTOM_INSTRUCTIONS_DIRS ?? '')
    .split(',')
    .map((path) => path.trim())
    .filter(Boolean);
  return [
    ...(home ? [{ path: join(home, 'instructions') }] : []),
    ...ends.flatMap((base) => [
      { path: join(base, '.github/instructions'), base },
      { path: join(base, '.claude/rules'), base, isBorrowed: true },
    ]),
    ...extra.flatMap((path) =>
      ['', '.github/instructions'].map((below) => ({ path: join(resolveFrom(cwd, path), below) })),
    ),
  ];
}

function cell(text: string): string {
  return text.trim().replace(/\r?\n/g, ' ').replaceAll('|', '\\|');
}

/** A plain .md among the rules is a note, unless its front matter shows that it was meant as one. */
function checkExtension(ledger: Ledger, path: string): void {
  const file = ledger.workspace.read(path);
  if (!file?.frontMatter || !findField(file.text, file.frontMatter.yaml, 'applyTo')) return;
  const to = join(dirname(path), `${basename(path).replace(/(?:[._-]instructions?)?\.md$/, '')}.instructions.md`);
  addMisplaced(ledger, path, {
    kind: 'rule',
    cause: 'only a name that ends in .instructions.md is read',
    to,
    recording: 'modular-applyto',
  });
}

/** Rules for every file are sent whole; each of the others gets a row in a table. */
export function loadRuleFiles(ledger: Ledger, places: Places): void {
  const { workspace } = ledger;
  const seen = new Set<SourceFile>();
  const rows: Entry[] = [];
  const own: SourceFile[] = [];
  for (const { path: folder, base, isBorrowed } of ruleFolders(ledger, places)) {
    const enters = (name: string, path: string) => !name.startsWith('.') && !workspace.isLink(path);
    for (const path of walkFiles(workspace, folder, { enters }).filter((found) => /\.md$/i.test(found))) {
      if (!isBorrowed && !EXTENSION.test(path)) {
        if (base) checkExtension(ledger, path);
        continue;
      }
      const file = isBorrowed ? workspace.read(path) : ledger.open(path, 'symlinks');
      if (!file || seen.has(file)) continue;
      seen.add(file);
      const { globs, description, isExcluded, fault } = readHeader(file);
      if (isExcluded) {
        ledger.addFile(path, file, {
          kind: 'rule',
          class: 'ignored',
          reason: 'its excludeAgent names this agent',
          remedy: 'Remove excludeAgent.',
        });
        continue;
      }
      if (!isBorrowed) ledger.fault(fault, encodingFault(file, 'encodings'));
      if (globs.length === 0) {
        ledger.addFile(
          path,
          file,
          { kind: 'rule', class: 'resident', reason: 'a rule for every file', wrap: ['', '\n\n'] },
          [afterBom(file)],
        );
        if (!isBorrowed) own.push(file);
        continue;
      }
      const shown = base && isInside(base, path) ? relative(base, file.real) : workspace.standIn(file.real);
      const text = `| ${cell(globs.join(', '))} | '${shown}' | ${cell(description)} |\n`;
      rows.push({
        path: workspace.display(path),
        file,
        kind: 'rule-listing',
        class: 'resident',
        reason: 'its row in the table of scoped rules',
        text,
      });
      const scope = { globs, folder: base ?? places.root };
      ledger.addFile(path, file, {
        kind: 'rule',
        class: 'onDemand',
        reason: `read when the agent works on ${globs.join(', ')}`,
        scope,
      });
    }
  }
  if (rows.length > 0) ledger.frame(TABLE_CHARACTERS);
  for (const row of rows) ledger.add(row);
  checkUnexpandedImports(ledger, own, 'imports');
}
