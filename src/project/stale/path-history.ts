import { History, type Step } from '../../workspace/git/history';
import { basename, extname, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';
import { comesAndGoes, forbidsPath, isAbsentByDesign, isSourceCode } from '../cited/absence';
import { isShellBlock } from '../cited/documents';
import { EXAMPLE_WORDS, sentenceAround } from '../cited/look-alikes';
import { hasFileEnding } from '../cited/paths';
import { isFound, type PlacedPath, placedPaths } from '../cited/resolve';
import { showsConvention, showsPattern } from '../cited/samples';
import { Repository } from '../repository';
import { manifestIn } from '../scripts';
import type { Age } from './losses';
import type { DeadPath, Verdict } from './paths';
import { isSetAside } from './successors';

/** The deleted path that a citation fits: below one of its bases, or else anywhere if nothing has its name now. */
export function pastOf(
  workspace: Workspace,
  history: History,
  { path, bases, standing, form }: PlacedPath,
): DeadPath['past'] {
  const { root } = workspace;
  const { log } = history;
  const repository = Repository.of(workspace);
  const exact = bases.map((base) => relative(root, join(base, path))).filter((own) => log.deletionsOf(own).length > 0);
  // Where git ignores the path as it is written, a namesake that was deleted elsewhere is another thing.
  const isOutput = path.includes('/') && bases.some((base) => repository.isUntracked(join(base, path)));
  const anywhere =
    standing === 'missing' && form !== 'link' && form !== 'tree' && !isOutput
      ? log.deletedEndingWith(path).filter((own) => !isSetAside(path, own))
      : [];
  const found = [...exact, ...anywhere].find((own) => !workspace.exists(join(root, own)));
  // What is ignored now was taken out of git, not out of the project.
  if (
    found === undefined ||
    (repository.isUntracked(join(root, found)) && !/\.(?:example|sample|template)$/.test(found))
  )
    return undefined;
  return { path: found, step: log.deletionsOf(found)[0]?.step as Step };
}

/** A bare word in a command is as often a package or a program, and so is the project's own name anywhere. */
function mayBeProductName({ workspace }: Repository, { path, form, block }: PlacedPath, wasFile: boolean): boolean {
  // Without backticks, this is the name of the convention.
  if (form === 'word' && path === 'AGENTS.md') return true;
  const isInCommand =
    form === 'word' &&
    (block.type === 'code' ||
      block.content.split('`').some((part, index) => index % 2 === 1 && part.includes(` ${path}`)));
  return (
    !path.includes('/') &&
    ((isInCommand && !isSourceCode(path) && !wasFile) ||
      manifestIn(workspace, workspace.root, 'package')?.name === path)
  );
}

/** A line that has been edited to give the thing's new place names the old one as history. */
function standsBesideNewPlace(workspace: Workspace, file: SourceFile, { block, path }: PlacedPath): boolean {
  return (
    block.type !== 'code' &&
    placedPaths(workspace, file).some(
      (other) => other.block === block && other.standing === 'present' && basename(other.path) === basename(path),
    )
  );
}

function existsAfterCd(
  repository: Repository,
  { text }: SourceFile,
  { block, start, bases, path }: PlacedPath,
): boolean {
  const folders = [...text.slice(block.start, start).matchAll(/\bcd +([\w./-]+)/g)].map(([, folder = '']) => folder);
  return folders.some((folder) => bases.some((base) => repository.has(join(base, folder, path))));
}

/** Whether what was lost is a file that lay just where the citation leads from one of its bases. */
function wasFileAt({ workspace }: Repository, { bases, path }: PlacedPath, past: DeadPath['past']): boolean {
  const isThere = bases.some((base) => relative(workspace.root, join(base, path)) === past?.path);
  return isThere && /[./]/.test(path) && History.of(workspace, 'paths').log.changesTo(past?.path ?? '').length > 0;
}

/** Whether an arrow after a file leads to what cannot be its successor: a name, a folder or its test. */
export function hasPlainArrow(workspace: Workspace, { file, cited }: DeadPath): boolean {
  const next = placedPaths(workspace, file).find(({ start, block }) => start > cited.start && block === cited.block);
  const becameFolder = next && basename(next.path) === basename(cited.path, extname(cited.path));
  return (
    !becameFolder &&
    hasFileEnding(cited.path) &&
    (!next || !hasFileEnding(next.path) || isSetAside(cited.path, next.path))
  );
}

/** Wording counts for less the surer history is that the line once told the truth. */
export function withHistory(
  repository: Repository,
  { file, cited, proof, support, past }: DeadPath,
  age: Age,
): Verdict {
  const { standing, form, block, path } = cited;
  if (form === 'link' && support) return { proof: 'history', support };
  // The very line named a file that lay just there, unless it installs a package of that name.
  const before = file.text.slice(file.lineAround(cited.start).start, cited.start);
  const installs = /\b(?:npm|pnpm|yarn|bun|npx)\b[^`#]*$/.test(before);
  const wasFile = age === 'line' && wasFileAt(repository, cited, past) && !installs;
  if (age === 'known' || age === 'record' || mayBeProductName(repository, cited, wasFile)) return {};
  if (existsAfterCd(repository, file, cited)) return {};
  // A sample of code may name any file, so it is held only to one that lay just there.
  if (form === 'word' && block.type === 'code' && !(isShellBlock(block) && block.info) && !wasFile) return {};
  if (age !== 'line' && standsBesideNewPlace(repository.workspace, file, cited)) return {};
  // A folder that was drawn after it had gone shows where things are to go.
  if (age === 'later' && form === 'tree' && cited.isFolder) return { support };
  if (age === 'later') return { proof: proof || (support && path.includes('/')) ? 'history' : undefined, support };
  if (isFound(cited) || standing === 'stranger') {
    const isCommonName =
      !path.includes('/') && !hasFileEnding(path) && !wasFile && repository.endingWith(path).length > 1;
    // The file shows where the thing is now, so this is short for that.
    const isShorthand = placedPaths(repository.workspace, file).some(
      (other) =>
        other.standing === 'present' &&
        `${join(other.base, other.path)}/`.includes(`${join(cited.base, path)}/`) &&
        isFound(cited),
    );
    if (
      age !== 'line' ||
      (isShorthand && !wasFile) ||
      isCommonName ||
      (block.type === 'code' && form === 'word' && !path.includes('/') && !wasFile)
    )
      return { proof, support };
  }
  // A name alone that illustrates a convention needs no file to bear it.
  if (!path.includes('/') && form !== 'tree') {
    if (showsConvention(file, cited)) return {};
    if (EXAMPLE_WORDS.test(sentenceAround(file.text, cited, block)[0])) return { proof, support };
  }
  if (block.type === 'row' && showsPattern(cited)) return { support: 'weak' };
  const sentence = block.type === 'code' ? file.lineAround(cited.start) : block;
  if (!isAbsentByDesign(file.text, cited, sentence)) return { proof: 'history', support };
  if (forbidsPath(file.text, cited, sentence) || repository.mayAppear(join(cited.base, path))) return {};
  // A file that was checked in while the line called it generated or local was meant to be there all the same.
  const isOptional = comesAndGoes(path, sentenceAround(file.text, cited, sentence));
  return { proof: wasFile && !isOptional ? 'history' : undefined, support: age === 'line' ? 'weak' : undefined };
}

/** A bare name stands for a kind of file if several deep files bore it at once, or if it stood there before any did. */
export function namingKinds(repository: Repository, history: History, suspects: DeadPath[]): DeadPath[] {
  const bare = suspects.flatMap((suspect) => {
    const { file, cited, past, path } = suspect;
    if (!past || cited.path.includes('/') || isSourceCode(path)) return [];
    if (past.path === path || wasFileAt(repository, cited, past)) return [];
    const { log } = history;
    const changes = log.deletedEndingWith(cited.path).flatMap((own) => log.changesTo(own));
    const isShared = changes.filter(({ kind, step }) => kind === 'deleted' && step === past.step).length > 1;
    const [first] = changes
      .filter(({ kind }) => kind === 'added')
      .sort((a, b) => log.ageOf(b.step) - log.ageOf(a.step));
    return { suspect, isShared, version: first && `${first.step.before}:${file.path}` };
  });
  const versions = [...new Set(bare.flatMap(({ version }) => version ?? []))];
  const texts = versions.length > 0 ? history.textsOf(versions) : undefined;
  return bare.flatMap(({ suspect, isShared, version = '' }) =>
    isShared || texts?.get(version)?.includes(suspect.cited.path) ? suspect : [],
  );
}
