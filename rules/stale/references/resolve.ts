import type { Block } from '../../../src/markdown/document';
import { cached } from '../../../src/text/collections';
import type { Range } from '../../../src/text/ranges';
import { dirname, isInside, join, relative } from '../../../src/workspace/paths';
import type { SourceFile } from '../../../src/workspace/source-file';
import type { Workspace } from '../../../src/workspace/workspace';
import { type CitedPath, citedPaths, hasFileEnding } from './cited-paths';
import { homeFolders, surroundingsOf } from './documents';
import { drawnReferences } from './drawn-paths';
import { isPlaceholder, isUnderImaginedLead, sentenceAround, speaksOfAbsentThing } from './look-alikes';
import { Repository } from './repository';

/** A path that a file cites and that either exists or should. Look-alikes are no references. */
export interface PathReference extends Range {
  /** Relative to the repository: where it is, or where the file says it is. */
  path: string;
  exists: boolean;
  form: CitedPath['form'] | 'tree';
  /** The absolute folder that the written path starts from. */
  base: string;
}

const SOURCE_FOLDER =
  /^(?:src|source|lib|libs|apps?|packages|crates|modules|services|internal|cmd|pkg|docs?|scripts|tests?|spec|backend|frontend|server|client)$/;
const POINTER =
  /\b(?:see|read|consult|follow|refer to|(?:defined|described|documented|listed|lives?|found|are|is) in)\W*$/i;
const NOT_A_FILE =
  /^(?:[\w-]+\.)+(?:com|org|net|io|dev|ai|app|co|sh|rs|in|me|cloud|land|xyz|[a-z]{2})\/|^[A-Z][a-z]+\.js$|\.\w{1,4}\/[\w-]*\.\w{1,4}$/;
const DATA_FILE = /\.(?:json[c5]?|ya?ml|toml|ini|cfg|conf|xml|csv|txt|html?|properties|svg|png|pdf)$/;
const ELSEWHERE =
  /\b(?:branch(?:es)?|endpoints?|routes?|urls?|bucket|s3|container|image|import(?:s|ed)?|method|sdk's|library's)\b|ブランチ|分支/i;
/** How many folders, cited earlier in a section, a later path may be relative to. */
const RECENT_FOLDERS = 4;

class Resolver {
  private readonly repository: Repository;
  private readonly homes: string[];
  private readonly found = new Map<CitedPath, PathReference>();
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

  resolve(): PathReference[] {
    const cited = citedPaths(this.file);
    for (const citation of cited) this.lookFor(citation);
    const missing = cited.flatMap((citation) => (this.found.has(citation) ? [] : (this.judge(citation) ?? [])));
    const drawn = drawnReferences(this.repository, this.file, (block) => this.basesOf(block));
    return [...this.found.values(), ...missing, ...drawn].sort((a, b) => a.start - b.start);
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
    const bases = form === 'link' ? this.homes.slice(0, 1) : this.basesOf(block);
    const [first = ''] = path.split('/');
    const anchor = path.includes('/') ? bases.find((base) => workspace.isFolder(join(base, first))) : undefined;
    if (anchor === undefined && form !== 'link' && NOT_A_FILE.test(path)) return undefined;
    const isMiscased = path.includes('/') && this.homes.some((home) => repository.has(join(home, path.toLowerCase())));
    const isStraySkill = this.isSkillOfAnotherAgent(path);
    if (!isMiscased && !isStraySkill && !this.isClaim(cited, anchor !== undefined)) return undefined;
    if (speaksOfAbsentThing(file.text, cited, block, form === 'link')) return undefined;
    if (form !== 'link' && isUnderImaginedLead(surroundingsOf(file, block))) return undefined;
    if (!isStraySkill && bases.some((base) => repository.mayAppear(join(base, path)))) return undefined;
    if (form !== 'link' && !isMiscased && !isStraySkill && this.isAbbreviated(path, anchor)) return undefined;
    const usual = bases.find((base) => !/\/\.[^/]/.test(`/${relative(workspace.root, base)}`)) ?? workspace.root;
    return this.reference(cited, anchor ?? (form === 'link' ? dirname(file.real) : usual), false);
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

const referenceLists = new WeakMap<SourceFile, PathReference[]>();

/** The paths that a file of the repository cites, in order, each with whether it exists. */
export function pathReferences(workspace: Workspace, file: SourceFile): PathReference[] {
  if (!file.isLegible || !isInside(workspace.root, file.real)) return [];
  return cached(referenceLists, file, () => new Resolver(workspace, file).resolve());
}
