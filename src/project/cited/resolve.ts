import type { Block } from '../../markdown/document';
import { anyCase } from '../../text/any-case';
import { cached } from '../../text/collections';
import type { Range } from '../../text/ranges';
import { formatNumber } from '../../text/words';
import { basename, dirname, isInside, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';
import { Repository } from '../repository';
import { manifestIn } from '../scripts';
import { homeFolders, surroundingsOf } from './documents';
import { drawnReferences } from './drawn-paths';
import { isPlaceholder, isUnderImaginedLead, sentenceAround, speaksOfAbsentThing } from './look-alikes';
import { ownersNamedIn, speaksOfAnotherProject } from './other-projects';
import { type PathSupport, SOURCE_FOLDER, supportFor } from './path-support';
import { type CitedPath, citedPaths, hasFileEnding } from './paths';

/** A path that a file cites and that either exists or should. Look-alikes are no references. */
export interface PathReference extends Range {
  /** Relative to the repository: where it is, or where the file says it is. */
  path: string;
  exists: boolean;
  form: CitedPath['form'] | 'tree';
  /** The absolute folder that the written path starts from. */
  base: string;
  /** For a missing path of the prose. A drawn tree is weighed as a whole. */
  evidence?: PathSupport;
}

interface Reading {
  references: PathReference[];
  /** The missing paths, relative to the repository, whose absence the text allows for. */
  excused: string[];
}

const POINTER = anyCase(
  /\b(?:see|read|consult|follow|refer to|(?:defined|described|documented|listed|lives?|found|are|is) in)\W*$/,
);
const NOT_A_FILE =
  /^(?:[\w-]+\.)+(?:com|org|net|io|dev|ai|app|co|sh|rs|in|me|cloud|land|xyz|[a-z]{2})\/|^[A-Z][a-z]+\.js$|\.\w{1,4}\/[\w-]*\.\w{1,4}$/;
const DATA_FILE = /\.(?:json[c5]?|ya?ml|toml|ini|cfg|conf|xml|csv|txt|html?|properties|svg|png|pdf)$/;
const ELSEWHERE = anyCase(
  /\b(?:branch(?:es)?|endpoints?|routes?|urls?|bucket|s3|container|image|import(?:s|ed)?|method|sdk's|library's)\b|ブランチ|分支/,
);
/** How many folders, cited earlier in a section, a later path may be relative to. */
const RECENT_FOLDERS = 4;
const MOST_PATHS = 2000;

class Resolver {
  private readonly repository: Repository;
  private readonly homes: string[];
  private readonly found = new Map<CitedPath, PathReference>();
  private readonly excused: string[] = [];
  private readonly foldersOfBlock = new Map<Block, string[]>();
  /** How many entries of a list or table open with a path that exists. */
  private readonly soundEntries = new Map<Block | undefined, number>();

  constructor(
    private readonly workspace: Workspace,
    private readonly file: SourceFile,
  ) {
    this.repository = Repository.of(workspace);
    this.homes = homeFolders(workspace, file);
  }

  resolve(): Reading {
    const all = citedPaths(this.file);
    const cited = all.slice(0, MOST_PATHS);
    if (all.length > MOST_PATHS) {
      this.workspace.noteGap(
        this.file.real,
        `only the first ${formatNumber(MOST_PATHS)} paths that it cites were checked`,
        false,
      );
    }
    for (const citation of cited) this.lookFor(citation);
    const missing = cited.flatMap((citation) => (this.found.has(citation) ? [] : (this.judge(citation) ?? [])));
    const drawn = drawnReferences(this.repository, this.file, (block) => this.basesOf(block));
    const references = [...this.found.values(), ...missing, ...drawn].sort((a, b) => a.start - b.start);
    return { references, excused: this.excused };
  }

  /** The folders named by the block itself, the bullets and headings above it, and then the file's own. */
  private basesOf(block: Block): string[] {
    const { leads, headings } = surroundingsOf(this.file, block);
    const named = [block, ...leads, ...headings].flatMap((own) => this.foldersOfBlock.get(own) ?? []);
    return [...new Set([...named, ...this.homes])];
  }

  private reference({ start, end, form, path }: CitedPath, base: string, exists: boolean): PathReference {
    return { start, end, form, base, exists, path: relative(this.workspace.root, join(base, path)) };
  }

  private lookFor(cited: CitedPath): void {
    const { repository, workspace } = this;
    const { path, block, form } = cited;
    let base = [...this.homes, ...this.basesOf(block)].find((folder) => repository.has(join(folder, path)));
    if (base === undefined && form !== 'link') {
      // A path may be relative to a package, or to any folder that the prose has in mind.
      const [match] = repository.endingWith(path);
      base = match === undefined ? undefined : join(workspace.root, match.slice(0, -path.length));
    }
    if (base === undefined) return;
    this.found.set(cited, this.reference(cited, base, true));
    const target = join(base, path);
    const folders = cached(this.foldersOfBlock, block, () => []);
    if (workspace.isFolder(target) && folders.unshift(target) > RECENT_FOLDERS) folders.pop();
    const list = this.listOpenedBy(cited);
    if (list) this.soundEntries.set(list, (this.soundEntries.get(list) ?? 0) + 1);
  }

  /** The list or table, if the path is the first thing in one of its entries. */
  private listOpenedBy({ block, start }: CitedPath): Block | undefined {
    if (start - block.start > 24 || !/^[\s\d.|*`[+-]*$/.test(this.file.text.slice(block.start, start)))
      return undefined;
    if (block.type === 'row') return block.parent;
    return block.parent?.type === 'item' ? block.parent.parent : undefined;
  }

  /** Whether the text claims that something of this shape, which was not found, is in the repository. */
  private isClaim(cited: CitedPath, isAnchored: boolean): boolean {
    const { path, form, isFolder, block } = cited;
    if (form === 'link') return true;
    const names = path.split('/');
    const isFile = hasFileEnding(path);
    const [before, after] = sentenceAround(this.file.text, cited, block);
    const list = this.listOpenedBy(cited);
    const hasSoundSiblings = list !== undefined && (this.soundEntries.get(list) ?? 0) * 2 >= list.children.length;
    if (names.length === 1) return hasSoundSiblings || (path.endsWith('.md') && POINTER.test(before));
    const isConventional = SOURCE_FOLDER.test(names[0] as string);
    if (isFile && isAnchored) return true;
    const heading = surroundingsOf(this.file, block).headings[0]?.content ?? '';
    if (isFile && (isConventional || hasSoundSiblings)) return true;
    // Data and settings in an unknown folder are as often the running program's.
    if (isFile && DATA_FILE.test(path)) return /^\.?config$|^\.github$/.test(names[0] as string);
    if (isFile)
      return (
        !ELSEWHERE.test(before + after) &&
        (form === 'code' || list !== undefined || path.endsWith('.md') || POINTER.test(before))
      );
    if (ELSEWHERE.test(before) || /branch/i.test(after + heading.slice(0, 200))) return false;
    if (isFolder) return isAnchored || hasSoundSiblings || (isConventional && form === 'code');
    // Without an ending or a slash it may as well be a branch, a package or a symbol.
    return (
      isAnchored &&
      !/\.\w+$|[A-Z(]/.test(names.at(-1) as string) &&
      (isConventional || names.length > 2 || hasSoundSiblings)
    );
  }

  private judge(cited: CitedPath): PathReference | undefined {
    const { repository, workspace, file } = this;
    const { path, block, form } = cited;
    if (isPlaceholder(path) || (form !== 'link' && path.startsWith('..'))) return undefined;
    // In prose, a path with a space in its first name is seen only from that space on.
    if (form === 'plain' && workspace.tree.named(basename(path)).some((other) => other.endsWith(` ${path}`)))
      return undefined;
    const bases = form === 'link' ? this.homes.slice(0, 1) : this.basesOf(block);
    const [first = ''] = path.split('/');
    const anchor = path.includes('/') ? bases.find((base) => workspace.isFolder(join(base, first))) : undefined;
    if (anchor === undefined && form !== 'link' && NOT_A_FILE.test(path)) return undefined;
    const isMiscased = path.includes('/') && this.homes.some((home) => repository.has(join(home, path.toLowerCase())));
    const isStraySkill = this.isSkillOfAnotherAgent(path);
    if (!isMiscased && !isStraySkill && !this.isClaim(cited, anchor !== undefined)) return undefined;
    const usual = bases.find((base) => !/\/\.[^/]/.test(`/${relative(workspace.root, base)}`)) ?? workspace.root;
    const reference = this.reference(cited, anchor ?? (form === 'link' ? dirname(file.real) : usual), false);
    if (speaksOfAbsentThing(file.text, cited, block, form === 'link')) {
      this.excused.push(reference.path);
      return undefined;
    }
    if (form !== 'link' && isUnderImaginedLead(surroundingsOf(file, block))) return undefined;
    if (!isStraySkill && bases.some((base) => repository.mayAppear(join(base, path)))) return undefined;
    if (form !== 'link' && !isMiscased && !isStraySkill && this.isAbbreviated(path, anchor)) return undefined;
    if (isMiscased || isStraySkill) return { ...reference, evidence: 'strong' };
    if (form !== 'link' && (this.isCaption(cited) || this.isSpecifier(cited, anchor) || this.isForeign(cited, bases)))
      return undefined;
    const evidence = supportFor(repository, cited, reference.base);
    return evidence && { ...reference, evidence };
  }

  /** A file name alone above a code block labels a sample, or a file that the reader is to write. */
  private isCaption({ path, block }: CitedPath): boolean {
    return (
      hasFileEnding(path) &&
      block.content.length < path.length + 12 &&
      /^\s*(?:```|~~~)/.test(this.file.text.slice(block.end, block.end + 20))
    );
  }

  /** `kit/server` is what a package called `kit` exports, or what its table says: a module, a route or a branch. */
  private isSpecifier({ path, isFolder, block }: CitedPath, anchor: string | undefined): boolean {
    if (isFolder || hasFileEnding(path)) return false;
    const [first = ''] = path.split('/');
    if (anchor !== undefined && manifestIn(this.workspace, join(anchor, first), 'package')?.name === first) return true;
    return block.type === 'row' && ELSEWHERE.test(block.parent?.children[0]?.content.slice(0, 200) ?? '');
  }

  /** Whether the text puts the path in another repository, by words or by its `owner/name`. */
  private isForeign(cited: CitedPath, bases: string[]): boolean {
    const { file, repository } = this;
    const { block, start } = cited;
    const isUnknown = (owner: string) =>
      !SOURCE_FOLDER.test(owner) && !bases.some((base) => repository.has(join(base, owner)));
    return (
      speaksOfAnotherProject(sentenceAround(file.text, cited, block).join(' '), surroundingsOf(file, block)) ||
      ownersNamedIn(file.text.slice(block.start, start)).some(isUnknown)
    );
  }

  /** A skill that is checked in for one agent is dead under another's folder, even an ignored one, for all but its author. */
  private isSkillOfAnotherAgent(path: string): boolean {
    const skill = /^\.\w+\/(skills\/[^/]+)(?:\/SKILL\.md)?$/.exec(path)?.[1];
    return skill !== undefined && this.repository.endingWith(skill).some((other) => other.startsWith('.'));
  }

  /** Whether the path exists below some other folder, which may also be the project's own name. */
  private isAbbreviated(path: string, anchor: string | undefined): boolean {
    const { repository, workspace } = this;
    const [first = '', ...rest] = path.split('/');
    if (rest.length === 0) return false;
    const parents = repository.endingWith(dirname(path)).slice(0, 50);
    const elsewhere = parents.map((parent) => join(workspace.root, parent, rest.at(-1) as string));
    if (elsewhere.some((other) => repository.has(other) || (anchor === undefined && repository.mayAppear(other))))
      return true;
    return (
      anchor === undefined &&
      !SOURCE_FOLDER.test(first) &&
      this.homes.some((home) => repository.has(join(home, ...rest)))
    );
  }
}

const readingsByFile = () => new WeakMap<SourceFile, Reading>();

function readingOf(workspace: Workspace, file: SourceFile): Reading {
  if (!file.isLegible || !isInside(workspace.root, file.real)) return { references: [], excused: [] };
  return cached(workspace.memo(readingsByFile), file, () => new Resolver(workspace, file).resolve());
}

/** The paths that a file of the repository cites, in order, each with whether it exists. */
export function pathReferences(workspace: Workspace, file: SourceFile): PathReference[] {
  return readingOf(workspace, file).references;
}

/** The missing paths that a file calls outputs, examples, optional or short-lived. */
export function excusedPaths(workspace: Workspace, file: SourceFile): string[] {
  return readingOf(workspace, file).excused;
}
