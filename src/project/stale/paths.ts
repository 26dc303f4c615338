import { History, type Rename, type Step } from '../../workspace/git/history';
import { basename, dirname, isInside, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';
import { isAbsentByDesign, isInRecord, isSourceCode, tellsOfRemoval } from '../cited/absence';
import { isPlaceholder } from '../cited/look-alikes';
import { hasFileEnding } from '../cited/paths';
import { isFound, type PlacedPath, placedPaths } from '../cited/resolve';
import { showsConvention, showsPattern } from '../cited/samples';
import { Repository } from '../repository';
import { agesOf } from './losses';
import { PathClaims } from './path-claims';
import { hasPlainArrow, namingKinds, pastOf, withHistory } from './path-history';
import { type PathSupport, supportFor } from './path-support';
import { unmetPlans } from './plans';
import { isSlot, withoutRunTimePaths } from './run-time-paths';
import { followRenames, isArchived, withAnotherEnding } from './successors';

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

const LONG_HISTORY = 20;

export type Verdict = Pick<DeadPath, 'proof' | 'support' | 'isExcused'>;

function inAnotherCase(repository: Repository, { path, bases, form, standing }: PlacedPath): string | undefined {
  if (standing === 'namesake' || form === 'word' || !(hasFileEnding(path) || path.includes('/'))) return undefined;
  // make and just take their file's name in either case.
  if (form !== 'link' && !/[./]/.test(path)) return undefined;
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
  if (
    isInRecord(file, block) ||
    ((isExcused || (block.type === 'row' && !isListed)) && tellsOfRemoval(file, cited, block))
  )
    return {};
  return { proof: isListed ? 'neighbours' : undefined, support, isExcused };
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
  for (const suspect of namingKinds(repository, history, suspects))
    Object.assign(suspect, { past: undefined, proof: undefined, support: undefined });
  const losses = suspects.flatMap((suspect) =>
    suspect.past
      ? { ...suspect, step: suspect.past.step, suspect, hasPlainArrow: hasPlainArrow(workspace, suspect) }
      : [],
  );
  for (const [{ suspect }, age] of agesOf(history, losses))
    Object.assign(suspect, { proof: undefined, support: undefined }, withHistory(repository, suspect, age));
  if (suspects.some(({ proof, past, cited }) => !proof && !past && !isFound(cited) && mayBeOwnPath(repository, cited)))
    history.admitLack();

  // What one sentence says of a path holds wherever else it is named.
  const excused = new Set(suspects.filter(({ isExcused }) => isExcused).map(({ path }) => path));
  // Of what a long history never had, a far-off path is a sample or another project's, and a folder is where things are to go.
  const isForeign = ({ support, cited }: DeadPath) =>
    (support === 'weak' || !hasFileEnding(cited.path)) && history.log.length >= LONG_HISTORY && !history.isLacking;
  const standing = suspects.filter(
    (own) => own.proof || (own.support && (own.past || !(excused.has(own.path) || isForeign(own)))),
  );
  const dead = withoutRunTimePaths(workspace, history, standing);
  for (const slot of [...unmetPlans(workspace, history, dead), ...dead.filter((own) => isSlot(workspace, own))])
    slot.proof = undefined;
  // The guide of archived code is kept as it was.
  for (const own of dead) if (isArchived(own.file.path)) own.proof = undefined;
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
  const keepsName = ({ cited, successor, past }: DeadPath) =>
    past && isBare(cited) && basename(successor?.to ?? '') === cited.path;
  // An entry of an inventory says where a source file lies, while its name in a sentence says only which one is meant.
  for (const own of dead)
    if (keepsName(own) && isSourceCode(own.cited.path) && !own.cited.isEntry) own.proof = undefined;
  const staysTrue = ({ file, cited }: DeadPath) =>
    !isSourceCode(cited.path) && (!cited.path.endsWith('.md') || isEnumerated(file, cited));
  return dead.filter((own) => !(keepsName(own) && staysTrue(own)));
}

/** One of several names in a row says which document is meant, not where it lies. */
function isEnumerated({ text }: SourceFile, { start, end }: PlacedPath): boolean {
  return /`, ?`$/.test(text.slice(Math.max(0, start - 4), start)) || /^`, ?`/.test(text.slice(end, end + 4));
}

function isBare({ path, form, isFolder }: PlacedPath): boolean {
  return !path.includes('/') && !isFolder && form !== 'link' && form !== 'tree';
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
