import { History, type Rename, type Step } from '../../workspace/git/history';
import { basename, dirname, isInside, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';
import { forbidsPath, isAbsentByDesign, isInRecord, isSourceCode, tellsOfRemoval } from '../cited/absence';
import { EXAMPLE_WORDS, isPlaceholder, sentenceAround } from '../cited/look-alikes';
import { hasFileEnding } from '../cited/paths';
import { isFound, type PlacedPath, placedPaths } from '../cited/resolve';
import { showsConvention, showsPattern } from '../cited/samples';
import { Repository } from '../repository';
import { manifestIn } from '../scripts';
import { type Age, agesOf } from './losses';
import { PathClaims } from './path-claims';
import { type PathSupport, supportFor } from './path-support';
import { withoutRunTimePaths } from './run-time-paths';
import { followRenames, isSetAside, withAnotherEnding } from './successors';

/** A cited path that does not exist. Paths are relative to the repository. */
export interface DeadPath {
  file: SourceFile;
  cited: PlacedPath;
  /** Where the text says it is. */
  path: string;
  /** What shows that it was meant as a real path. */
  proof?: 'history' | 'case' | 'link' | 'neighbours';
  /** How well the words and the tree alone bear it out; undefined when they do not. */
  support?: PathSupport;
  /** True when its sentence allows for its absence. */
  isExcused?: boolean;
  /** Where history had it, and the step that took it away. */
  past?: { path: string; step: Step };
  successor?: Rename;
}

type Verdict = Pick<DeadPath, 'proof' | 'support' | 'isExcused'>;

/** The deleted path that a citation fits: below one of its bases, or else anywhere if nothing has its name now. */
function pastOf(workspace: Workspace, history: History, { path, bases, standing, form }: PlacedPath): DeadPath['past'] {
  const { root } = workspace;
  const { log } = history;
  const repository = Repository.of(workspace);
  const exact = bases.map((base) => relative(root, join(base, path))).filter((own) => log.deletionsOf(own).length > 0);
  const anywhere =
    standing === 'missing' && form !== 'link' && form !== 'tree'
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

function inAnotherCase(repository: Repository, { path, bases, form, standing }: PlacedPath): string | undefined {
  if (standing === 'namesake' || form === 'word' || !(hasFileEnding(path) || path.includes('/'))) return undefined;
  // "Next.js" is no file, whatever lies in the folder.
  if (form !== 'link' && /^[A-Z][a-z]+\.js$/.test(path)) return undefined;
  const twin = bases.map((base) => repository.inAnotherCase(join(base, path))).find(Boolean);
  return twin && relative(repository.workspace.root, twin);
}

/** What the tree and the words say, before history is asked. */
function readFromTree(repository: Repository, file: SourceFile, cited: PlacedPath): Verdict {
  const { form, standing, hasNeighbours, block, base } = cited;
  const claims = new PathClaims(repository, file);
  // A guide at the top may mean any package, and a package's own guide means that package.
  const mayMeanOther = standing === 'stranger' && base === repository.workspace.root && !hasNeighbours;
  if (standing === 'namesake' || mayMeanOther || !claims.namesOwnPath(cited)) return {};
  const isSample = cited.path.includes('/') ? showsPattern(cited) : showsConvention(file, cited);
  if (isSample && form !== 'link' && form !== 'tree') return {};
  // A tool fills its own dot folder as it goes, and its makers describe the one in their users' projects.
  const isToolsOwn = /(?:^|\/)\.(?!github\/)[^/]+\//.test(relative(repository.workspace.root, join(base, cited.path)));
  if (form === 'tree') return isToolsOwn ? {} : { proof: 'neighbours', support: 'strong' };
  const isExcused = claims.isExcused(cited);
  const isImagined = claims.isImagined(cited);
  const borneOut = claims.isSkillOfAnotherAgent(cited.path) ? 'strong' : supportFor(repository, cited, base);
  const support = isExcused || isImagined ? undefined : borneOut;
  if (form === 'link') return { proof: support === 'strong' ? 'link' : undefined, support };
  if (isToolsOwn && support === 'weak' && hasNeighbours) return {};
  const isListed = hasNeighbours && !isToolsOwn && !isImagined && !isAbsentByDesign(file.text, cited, block);
  if (isInRecord(file, block) || (isExcused && tellsOfRemoval(file, cited, block))) return {};
  return { proof: isListed ? 'neighbours' : undefined, support, isExcused };
}

/** A bare word in a command is as often a package or a program, and so is the project's own name anywhere. */
function mayBeProductName({ workspace }: Repository, { path, form, block }: PlacedPath): boolean {
  const isInCommand =
    form === 'word' &&
    (block.type === 'code' ||
      block.content.split('`').some((part, index) => index % 2 === 1 && part.includes(` ${path}`)));
  return (
    !path.includes('/') &&
    ((isInCommand && !isSourceCode(path)) || manifestIn(workspace, workspace.root, 'package')?.name === path)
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

/** Wording counts for less the surer history is that the line once told the truth. */
function withHistory(repository: Repository, { file, cited, proof, support }: DeadPath, age: Age): Verdict {
  const { standing, form, block, path } = cited;
  if (form === 'link' && support) return { proof: 'history', support };
  if (age === 'known' || age === 'record' || mayBeProductName(repository, cited)) return {};
  if (existsAfterCd(repository, file, cited)) return {};
  if (age !== 'line' && standsBesideNewPlace(repository.workspace, file, cited)) return {};
  if (age === 'later') return { proof: proof || (support && path.includes('/')) ? 'history' : undefined, support };
  if (isFound(cited) || standing === 'stranger') {
    const isCommonName = !path.includes('/') && !hasFileEnding(path) && repository.endingWith(path).length > 1;
    // The file shows where the thing is now, so this is short for that.
    const isShorthand = placedPaths(repository.workspace, file).some(
      (other) =>
        other.standing === 'present' &&
        `${join(other.base, other.path)}/`.includes(`${join(cited.base, path)}/`) &&
        isFound(cited),
    );
    if (
      age !== 'line' ||
      isShorthand ||
      isCommonName ||
      (block.type === 'code' && form === 'word' && !path.includes('/'))
    )
      return { proof, support };
  }
  // A name alone that illustrates a convention needs no file to bear it.
  if (!path.includes('/') && form !== 'tree') {
    if (showsConvention(file, cited)) return {};
    if (EXAMPLE_WORDS.test(sentenceAround(file.text, cited, block)[0])) return { proof, support };
  }
  const sentence = block.type === 'code' ? file.lineAround(cited.start) : block;
  if (!isAbsentByDesign(file.text, cited, sentence)) return { proof: 'history', support };
  const isExpected = forbidsPath(file.text, cited, sentence) || repository.mayAppear(join(cited.base, path));
  return { support: age === 'line' && !isExpected ? 'weak' : undefined };
}

function mayBeOwnPath(repository: Repository, { form, path, isFolder, base }: PlacedPath): boolean {
  return (
    form !== 'word' &&
    (isFolder || hasFileEnding(path)) &&
    !isPlaceholder(path) &&
    !repository.mayAppear(join(base, path))
  );
}

function isWorthAsking(repository: Repository, { standing, base, path }: PlacedPath): boolean {
  return standing !== 'present' && isInside(repository.workspace.root, join(base, path));
}

/** A file with another ending took the place of a lost one only if it came with the loss, or later. */
function twinOf(workspace: Workspace, history: History, { path, past, cited, support }: DeadPath): Rename | undefined {
  const to = cited.standing === 'missing' ? withAnotherEnding(workspace, past?.path ?? path) : undefined;
  if (to === undefined || !past) return to === undefined ? undefined : { to, isSure: support === 'strong' };
  const { log } = history;
  const isNew = log.changesTo(to).some(({ kind, step }) => kind === 'added' && log.ageOf(step) <= log.ageOf(past.step));
  return { to, isSure: isNew };
}

/** A bare name stands for a kind of file if several deep files bore it at once, or if it stood there before any did. */
function namingKinds(history: History, suspects: DeadPath[]): DeadPath[] {
  const bare = suspects.flatMap((suspect) => {
    const { file, cited, past, path } = suspect;
    if (!past || past.path === path || cited.path.includes('/') || isSourceCode(path)) return [];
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

function findDeadPaths(workspace: Workspace, files: readonly SourceFile[]): DeadPath[] {
  const repository = Repository.of(workspace);
  const history = History.of(workspace, 'paths');
  const suspects = files.flatMap((file) =>
    placedPaths(workspace, file)
      .filter((cited) => isWorthAsking(repository, cited))
      .map((cited): DeadPath => {
        const suspect = { file, cited, path: relative(workspace.root, join(cited.base, cited.path)) };
        const fromTree = readFromTree(repository, file, cited);
        const twin = inAnotherCase(repository, cited);
        if (twin && !isAbsentByDesign(file.text, cited, cited.block) && !tellsOfRemoval(file, cited, cited.block))
          return { ...suspect, ...fromTree, proof: 'case', successor: { to: twin, isSure: true } };
        return { ...suspect, ...fromTree, past: pastOf(workspace, history, cited) };
      }),
  );
  for (const suspect of namingKinds(history, suspects))
    Object.assign(suspect, { past: undefined, proof: undefined, support: undefined });
  const losses = suspects.flatMap((suspect) => (suspect.past ? { ...suspect, step: suspect.past.step, suspect } : []));
  for (const [{ suspect }, age] of agesOf(history, losses))
    Object.assign(suspect, { proof: undefined, support: undefined }, withHistory(repository, suspect, age));
  if (suspects.some(({ proof, past, cited }) => !proof && !past && !isFound(cited) && mayBeOwnPath(repository, cited)))
    history.admitLack();

  // What one sentence says of a path holds wherever else it is named.
  const excused = new Set(suspects.filter(({ isExcused }) => isExcused).map(({ path }) => path));
  const standing = suspects.filter(
    ({ proof, support, path, past }) => proof || (support && (past || !excused.has(path))),
  );
  const dead = withoutRunTimePaths(workspace, history, standing);
  const renames = followRenames(
    workspace,
    history,
    dead.flatMap(({ past }) => past?.path ?? []),
  );
  for (const own of dead) {
    const renamed = own.past && renames.get(own.past.path);
    const twin = own.successor ? undefined : twinOf(workspace, history, own);
    // Git pairs a file with its closest copy, which may be a snapshot, while the file itself took another ending.
    own.successor ??= twin?.isSure ? twin : (renamed ?? twin);
    // A line that forbids a path, or has it written, does not mean the place where the old file went.
    if (own.successor && own.past && !own.proof) own.successor = { ...own.successor, isSure: false };
  }
  // A name alone stays true when its file only moves to another folder, as the project grows packages.
  const staysTrue = ({ file, cited, successor, past }: DeadPath) =>
    past &&
    isBare(cited) &&
    basename(successor?.to ?? '') === cited.path &&
    (!cited.path.endsWith('.md') || isEnumerated(file, cited));
  return dead.filter((own) => !staysTrue(own));
}

/** One of several names in a row says which document is meant, not where it lies. */
function isEnumerated({ text }: SourceFile, { start, end }: PlacedPath): boolean {
  return /`, ?`$/.test(text.slice(Math.max(0, start - 4), start)) || /^`, ?`/.test(text.slice(end, end + 4));
}

function isBare({ path, form, isFolder }: PlacedPath): boolean {
  return !path.includes('/') && !isFolder && form !== 'link' && form !== 'tree' && !isSourceCode(path);
}

const deadByFile = () => new WeakMap<SourceFile, DeadPath[]>();

/** The dead paths of some files. They are asked for together so that history is read in batches. */
export function deadPathsIn(workspace: Workspace, files: readonly SourceFile[]): DeadPath[] {
  const known = workspace.memo(deadByFile);
  const unread = files.filter((file) => !known.has(file));
  for (const file of unread) known.set(file, []);
  for (const dead of findDeadPaths(workspace, unread)) known.get(dead.file)?.push(dead);
  return files.flatMap((file) => known.get(file) ?? []);
}

/** The outermost folder that went with a path, or the path itself. */
export function outermostMissing(workspace: Workspace, path: string): string {
  const above = dirname(path);
  return above === '.' || workspace.exists(join(workspace.root, above)) ? path : outermostMissing(workspace, above);
}
