import { isRecord, stringAt, stringsAt, uniqueBy } from '../text/collections';
import { basename, isInside, join, relative } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import type { Workspace } from '../workspace/workspace';
import type { Fault } from './context';
import { faultIn } from './faults';

/** A variable that an agent replaces with a folder, such as a plugin's own. */
export interface Anchor {
  variable: string;
  /** Absolute. */
  folder: string;
}

const SCRIPT = /\.(?:[cm]?[jt]s|sh|bash|zsh|py|rb|pl|php|ps1|cmd|bat)$/;
/** A line that asks whether a file is there, has another way, or makes files, may name one that is not. */
const ALLOWS_ABSENCE = /\s-[efxrs]\s|\|\||\bTest-Path\b|\bexists|\b(?:cp|mv|touch|tee|curl)\s/;
const BUILT = /(?:^|\/)(?:node_modules|\.?venv|vendor|target|dist|build|out)\//;
/** A name that stands for the reader's own. */
/** Nobody ships these. */
const OF_THE_USER = /(?:^|\/)\.env(?:\.local)?$/;
const STAND_IN = /[<>{}[\]*$…]|\.\.\.|\b[A-Z]{3,}\b(?!\.md)|(?:^|[/_-])(?:example|foo|my|your|path\/to|x+|name)\b/;

function pathsAfter(text: string, { variable }: Anchor) {
  const pattern = new RegExp(`\\$\\{?${variable}\\}?["']?/([^\\s"'\`;|&(),:\\\\]+)`, 'g');
  return [...text.matchAll(pattern)].map(({ 0: whole, 1: path = '', index }) => ({
    path: path.replace(/#.*|[.!?]+$/g, ''),
    start: index,
    end: index + whole.length,
  }));
}

/** Whether a build or an installation is expected to make the file. */
function isMadeLater(workspace: Workspace, folder: string, path: string): boolean {
  const absolute = join(folder, path);
  return (
    BUILT.test(path) ||
    (isInside(workspace.root, absolute) && workspace.tree.isIgnored(relative(workspace.root, absolute)))
  );
}

/** The command lines in a config, at any depth. */
function commandsIn(value: unknown, depth = 0): string[] {
  if (depth > 8 || (!isRecord(value) && !Array.isArray(value))) return [];
  const command = stringAt(value, 'command');
  if (command !== undefined) return [[command, ...stringsAt(value, 'args')].join(' ')];
  return Object.values(value).flatMap((inner) => commandsIn(inner, depth + 1));
}

/** The scripts that the hooks or servers in `declarations` start from the anchor's folder, and that are not there. */
export function missingScripts(workspace: Workspace, file: SourceFile, declarations: unknown, anchor: Anchor): Fault[] {
  const named = commandsIn(declarations)
    .map((command) => command.replace(/\$\{\/\}/g, '/'))
    .filter((command) => !ALLOWS_ABSENCE.test(command))
    .flatMap((command) =>
      pathsAfter(command, anchor).filter(({ path, start, end }) => {
        const isProgram = start <= 1 && !/^ \S*["']/.test(command.slice(end));
        return (isProgram || SCRIPT.test(path)) && !/[$*{]/.test(path) && !/>\s*["']?$/.test(command.slice(0, start));
      }),
    );
  return [...new Set(named.map(({ path }) => path))]
    .filter((path) => !workspace.exists(join(anchor.folder, path)))
    .map((path) =>
      faultIn(file, file.lineAround(Math.max(0, file.text.indexOf(basename(path)))), {
        kind: 'script-missing',
        cause: `${workspace.display(join(anchor.folder, path))} does not exist`,
        remedy: 'Add the script, correct the path, or remove the entry.',
        affected: '',
        // A program that is no script may be a binary which a release adds.
        mayBeMeant:
          isMadeLater(workspace, anchor.folder, path) || !(SCRIPT.test(path) || /^(?:hooks|scripts)\//.test(path)),
      }),
    );
}

/** The files in the anchor's folder that a prompt sends the model to, and that are not there. */
export function missingReferences(workspace: Workspace, file: SourceFile, anchor: Anchor): Fault[] {
  const missing = pathsAfter(file.text, anchor).filter(
    ({ path }) =>
      /\.\w+$/.test(path) &&
      !STAND_IN.test(path) &&
      !OF_THE_USER.test(path) &&
      !workspace.exists(join(anchor.folder, path)),
  );
  return uniqueBy(missing, ({ path }) => path).flatMap(({ path, start, end }) => {
    const before = file.text.slice(0, start);
    const fences = [...before.matchAll(/^[ \t]*(?:`{3,}|~{3,})(\w*)/gm)];
    // A block of JSON or Markdown shows a file of the reader's, in which the variable means another plugin.
    const isShown = fences.length % 2 === 1 && /^(?:json|ya?ml|markdown|md)/.test(fences.at(-1)?.[1] ?? '');
    if (isShown) return [];
    const line = file.slice(file.lineAround(start));
    const isHedged = /\b(?:if|when|optional|e\.g|example|such as|creat|writ|sav|generat|not|never)|>\s*"?\$/i.test(
      line,
    );
    return faultIn(
      file,
      { start, end },
      {
        kind: 'plugin-path-missing',
        cause: `it refers to ${workspace.display(join(anchor.folder, path))}, which does not exist`,
        remedy: 'Add the file, or correct the path.',
        affected: '',
        // A file of data may be one that the plugin writes itself.
        mayBeMeant:
          isHedged || !(SCRIPT.test(path) || path.endsWith('.md')) || isMadeLater(workspace, anchor.folder, path),
      },
    );
  });
}
