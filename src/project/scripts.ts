import { isExample } from '../harnesses/walk';
import { parseYaml } from '../markdown/yaml';
import { cached, entriesAt, stringAt, stringsAt } from '../text/collections';
import { childOf, dirname, foldersUp, join } from '../workspace/paths';
import { SourceFile } from '../workspace/source-file';
import { parseJson } from '../workspace/structured';
import type { Workspace } from '../workspace/workspace';

export type ScriptRunner = 'package' | 'make' | 'just' | 'task';

/** A file that defines a runner's targets. */
export interface Manifest {
  file: SourceFile;
  /** Of a package. */
  name?: string;
  targets: Set<string>;
  /** Whether it may define a target that `targets` lacks: by a pattern, a variable or a file that cannot be read. */
  mayDefine(target: string): boolean;
  /** Why it cannot be read. */
  defect?: string;
}

export const MANIFEST_NAMES: Record<ScriptRunner, string[]> = {
  package: ['package.json'],
  make: ['GNUmakefile', 'makefile', 'Makefile'],
  just: ['justfile', 'Justfile', '.justfile'],
  task: ['Taskfile.yml', 'Taskfile.yaml', 'taskfile.yml', 'taskfile.yaml', 'Taskfile.dist.yml', 'Taskfile.dist.yaml'],
};

const MOST_INCLUDES = 50;

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1] as string);
}

/** The text of a file and all that it includes; `isWhole` unless one of them cannot be found. */
function withIncludes(workspace: Workspace, file: SourceFile, pattern: RegExp): { text: string; isWhole: boolean } {
  const files = new Set([file]);
  let isWhole = true;
  for (const current of files) {
    for (const path of captures(current.text, pattern).flatMap((list) => list.trim().split(/\s+/))) {
      const included = [file, current].map(({ real }) => workspace.read(join(dirname(real), path))).find(Boolean);
      if (included && files.size < MOST_INCLUDES) files.add(included);
      else if (!/\.env\b/.test(path)) isWhole = false;
    }
  }
  return { text: [...files].map(({ text }) => text.replace(/^\ufeff/, '')).join('\n'), isWhole };
}

function parsePackage(file: SourceFile): Manifest {
  const parsed = parseJson(file.text);
  const data = parsed.ok ? parsed.data : undefined;
  const targets = new Set(entriesAt(data, 'scripts').map(([name]) => name));
  const defect =
    parsed.ok || file.text.trim() === ''
      ? undefined
      : file.isLegible
        ? `line ${file.lines.lineAt(parsed.offset)} is not valid JSON (${parsed.cause})`
        : 'it is not saved as UTF-8';
  return { file, name: stringAt(data, 'name'), targets, mayDefine: () => !parsed.ok, defect };
}

function readPackage(file: SourceFile): Manifest {
  return file.memo(parsePackage);
}

function readMakefile(file: SourceFile, workspace: Workspace): Manifest {
  const { text, isWhole } = withIncludes(workspace, file, /^ *[-s]?include +([^#\n]+)/gm);
  const heads = captures(text.replace(/\\\r?\n/g, ' '), /^([^\t#:=\n][^#:=\n]*):(?!:?=)/gm);
  const names = heads.flatMap((head) => head.trim().split(/\s+/));
  const patterns = names
    .filter((name) => /[%$]/.test(name))
    .map((name) => [name.replace(/[%$].*/, ''), name.replace(/^.*[%)}]/, '')] as const);
  const isOpen =
    !isWhole ||
    names.includes('.DEFAULT') ||
    text.includes('$(eval') ||
    names.some((name) => name.includes('MAKECMDGOALS'));
  return {
    file,
    targets: new Set(names),
    mayDefine: (target) =>
      isOpen ||
      workspace.exists(join(dirname(file.real), target)) ||
      // `$(BINARY):` stands for a name that is spelt out somewhere, unlike `%:`.
      patterns.some(
        ([start, end]) =>
          target.startsWith(start) &&
          target.endsWith(end) &&
          (start + end !== '' || names.includes('%') || text.includes(target)),
      ),
  };
}

function readJustfile(file: SourceFile, workspace: Workspace): Manifest {
  const { text, isWhole } = withIncludes(workspace, file, /^import\?? +['"]([^'"\n]+)/gm);
  const modules = captures(text, /^mod\?? +([\w-]+)/gm);
  const targets = new Set([
    ...captures(text, /^@?([\w-]+)(?![\w-])(?! *:=)[^\n:]*:/gm),
    ...captures(text, /^alias +([\w-]+)/gm),
  ]);
  return { file, targets, mayDefine: (target) => !isWhole || modules.includes(target.replace(/::.*/, '')) };
}

function readTaskfile(file: SourceFile): Manifest {
  const { data, errors } = parseYaml(file.text);
  const tasks = entriesAt(data, 'tasks');
  const includes = entriesAt(data, 'includes');
  const namesOf = (entries: [string, unknown][]) =>
    entries.flatMap(([name, own]) => [name, ...stringsAt(own, 'aliases')]);
  const prefixes = [
    ...namesOf(includes),
    ...tasks.flatMap(([name]) => (name.includes('*') ? name.replace(/\*.*/, '') : [])),
  ];
  const isOpen = errors.length > 0 || /\bflatten:/.test(file.text);
  return {
    file,
    targets: new Set(namesOf(tasks)),
    mayDefine: (target) => isOpen || prefixes.some((prefix) => target.startsWith(prefix)),
  };
}

const READERS = { package: readPackage, make: readMakefile, just: readJustfile, task: readTaskfile };
const manifestsByFile = () => new WeakMap<SourceFile, Manifest>();

export function manifestIn(workspace: Workspace, folder: string, runner: ScriptRunner): Manifest | undefined {
  const path = MANIFEST_NAMES[runner].map((name) => childOf(folder, name)).find((own) => workspace.isFile(own));
  const file = path === undefined ? undefined : workspace.read(path);
  const manifest = file && cached(workspace.memo(manifestsByFile), file, () => READERS[runner](file, workspace));
  if (manifest?.defect && !isExample(manifest.file.path)) workspace.noteGap(manifest.file.real, manifest.defect, false);
  return manifest;
}

/** Without the package.json in or above the start folder, nothing that instructions say of the project can be checked. */
export function requirePackages(workspace: Workspace, cwd: string): void {
  for (const folder of foldersUp(cwd, workspace.root)) {
    const manifest = workspace.asInputs(() => manifestIn(workspace, folder, 'package'));
    if (manifest?.defect) workspace.noteGap(manifest.file.real, manifest.defect, true);
  }
}

export function defines(manifest: Manifest, target: string): boolean {
  return manifest.targets.has(target) || manifest.mayDefine(target);
}

const manifestsByPath = () => new Map<string, Manifest | undefined>();

function manifestPaths({ tree }: Workspace, runner: ScriptRunner): string[] {
  return MANIFEST_NAMES[runner].flatMap((name) => tree.named(name));
}

function manifestAt(workspace: Workspace, path: string, runner: ScriptRunner): Manifest | undefined {
  const known = workspace.memo(manifestsByPath);
  return cached(known, path, () => manifestIn(workspace, dirname(join(workspace.root, path)), runner));
}

export function allManifests(workspace: Workspace, runner: ScriptRunner): Manifest[] {
  return manifestPaths(workspace, runner).flatMap((path) => manifestAt(workspace, path, runner) ?? []);
}

/** Reads only as far as the first manifest that lists the target, since a monorepo has hundreds. */
export function isListedAnywhere(workspace: Workspace, runner: ScriptRunner, target: string): boolean {
  return manifestPaths(workspace, runner).some((path) => manifestAt(workspace, path, runner)?.targets.has(target));
}

/** The targets that an old text of a manifest lists. */
export function targetsIn(workspace: Workspace, runner: ScriptRunner, path: string, text: string): Set<string> {
  return READERS[runner](new SourceFile(join(workspace.root, path), path, Buffer.from(text)), workspace).targets;
}
