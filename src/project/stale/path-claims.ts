import { anyCase } from '../../text/any-case';
import { basename, dirname, join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { isAbsentByDesign, isConditional, pointsOnward } from '../cited/absence';
import { homeFolders, listAround, surroundingsOf } from '../cited/documents';
import { isPlaceholder, isUnderImaginedLead, sentenceAround, speaksOfAbsentThing } from '../cited/look-alikes';
import { ownersNamedIn, speaksOfAnotherProject } from '../cited/other-projects';
import { hasFileEnding, isDataFile } from '../cited/paths';
import type { PlacedPath } from '../cited/resolve';
import { dependenciesOf, keyOf } from '../dependencies';
import type { Repository } from '../repository';
import { manifestIn } from '../scripts';
import { SOURCE_FOLDER } from './path-support';

const POINTER = anyCase(
  /\b(?:see|read|consult|follow|refer to|(?:defined|described|documented|listed|lives?|found|are|is) in)\W*$/,
);
const NOT_A_FILE =
  /^(?:[\w-]+\.)+(?:com|org|net|io|dev|ai|app|co|sh|rs|in|me|cloud|land|xyz|[a-z]{2})\/|^(?:[A-Z]\w+\/)*[A-Z][a-z]+\.js$|\.\w{1,4}\/[\w-]*\.\w{1,4}$/;
const ELSEWHERE = anyCase(
  /\b(?:branch(?:es)?|endpoints?|routes?|urls?|bucket|s3|container|image|import(?:s|ed)?|method|sdk's|library's)\b|ブランチ|分支/,
);

/** Reads what a file's words say of a path that was not found. None of this is proof. */
export class PathClaims {
  constructor(
    private readonly repository: Repository,
    private readonly file: SourceFile,
  ) {}

  /** Whether it is written as a path of this repository, and as one that a checkout would hold. */
  namesOwnPath(placed: PlacedPath): boolean {
    const { repository } = this;
    const { path, form, bases } = placed;
    if (form === 'word' || form === 'tree') return placed.hasNeighbours;
    if (isPlaceholder(path)) return false;
    if (this.isSkillOfAnotherAgent(path)) return true;
    if ((form === 'link' ? [placed.base] : bases).some((base) => repository.mayAppear(join(base, path)))) return false;
    if (form === 'link') return true;
    // In prose, a path with a space in its first name is seen only from that space on.
    if (form === 'plain' && repository.endingWith(basename(path)).some((other) => other.endsWith(` ${path}`)))
      return false;
    if (path.startsWith('..') || (!this.isAnchored(placed) && NOT_A_FILE.test(path))) return false;
    return (
      this.hasShapeOfPath(placed) &&
      !this.isAbbreviated(placed) &&
      !this.isCaption(placed) &&
      !this.isSpecifier(placed) &&
      !this.isForeign(placed) &&
      !this.isOfDependency(placed)
    );
  }

  /** Whether any word of its sentence may make it an example, an output, an option or history. */
  isExcused(placed: PlacedPath): boolean {
    const { block, form } = placed;
    const { text } = this.file;
    if (form === 'link')
      return speaksOfAbsentThing(text, placed, block, true) || isConditional(sentenceAround(text, placed, block));
    return (
      speaksOfAbsentThing(text, placed, block) ||
      isAbsentByDesign(text, placed, block) ||
      pointsOnward(sentenceAround(text, placed, block)[1])
    );
  }

  isImagined({ block, form }: PlacedPath): boolean {
    return form !== 'link' && isUnderImaginedLead(surroundingsOf(this.file, block));
  }

  /** Whether its first folder exists. */
  isAnchored({ path, base }: PlacedPath): boolean {
    return path.includes('/') && this.repository.workspace.isFolder(join(base, path.split('/')[0] as string));
  }

  /** A skill that is checked in for one agent is dead under another's folder, even an ignored one, for all but its author. */
  isSkillOfAnotherAgent(path: string): boolean {
    const skill = /^\.\w+\/(skills\/[^/]+)(?:\/SKILL\.md)?$/.exec(path)?.[1];
    return skill !== undefined && this.repository.endingWith(skill).some((other) => other.startsWith('.'));
  }

  private hasShapeOfPath(placed: PlacedPath): boolean {
    const { path, form, isFolder, block, hasNeighbours } = placed;
    const names = path.split('/');
    const isFile = hasFileEnding(path);
    const isAnchored = this.isAnchored(placed);
    const [before, after] = sentenceAround(this.file.text, placed, block);
    const heading = surroundingsOf(this.file, block).headings[0]?.content.slice(0, 200) ?? '';
    if (!isFile && (ELSEWHERE.test(before) || /branch/i.test(after + heading))) return false;
    if (names.length === 1) return hasNeighbours || (path.endsWith('.md') && POINTER.test(before));
    const isConventional = SOURCE_FOLDER.test(names[0] as string);
    if (isFile && (isAnchored || isConventional || hasNeighbours)) return true;
    // Data and settings in an unknown folder are as often the running program's.
    if (isFile && isDataFile(path)) return /^\.?config$|^\.github$/.test(names[0] as string);
    if (isFile)
      return (
        !ELSEWHERE.test(before + after) &&
        (form === 'code' || listAround(block) !== undefined || path.endsWith('.md') || POINTER.test(before))
      );
    if (isFolder) return isAnchored || hasNeighbours || (isConventional && form === 'code');
    // Without an ending or a slash it may as well be a branch, a package or a symbol.
    return (
      isAnchored &&
      !/\.\w+$|[A-Z(]/.test(names.at(-1) as string) &&
      (isConventional || names.length > 2 || hasNeighbours)
    );
  }

  /** A file name alone above a code block labels a sample, or a file that the reader is to write. */
  private isCaption({ path, block }: PlacedPath): boolean {
    return (
      hasFileEnding(path) &&
      block.content.length < path.length + 12 &&
      /^\s*(?:```|~~~)/.test(this.file.text.slice(block.end, block.end + 20))
    );
  }

  /** `kit/server` is what a package called `kit` exports, or what its table says: a module, a route or a branch. */
  private isSpecifier({ path, isFolder, block, base }: PlacedPath): boolean {
    if (isFolder || hasFileEnding(path)) return false;
    const [first = ''] = path.split('/');
    if (manifestIn(this.repository.workspace, join(base, first), 'package')?.name === first) return true;
    return block.type === 'row' && ELSEWHERE.test(block.parent?.children[0]?.content.slice(0, 200) ?? '');
  }

  /** `flutter/services.dart` lies in the package that a manifest names. */
  private isOfDependency(placed: PlacedPath): boolean {
    const [first = '', ...rest] = placed.path.split('/');
    if (rest.length === 0 || SOURCE_FOLDER.test(first) || this.isAnchored(placed)) return false;
    return (dependenciesOf(this.repository.workspace).get(keyOf(first)) ?? []).some(({ name }) => name === first);
  }

  /** Whether the text puts the path in another repository, by words or by its `owner/name`. */
  private isForeign(placed: PlacedPath): boolean {
    const { file, repository } = this;
    const { block, start, end, bases } = placed;
    const isUnknown = (owner: string) =>
      !SOURCE_FOLDER.test(owner) && !bases.some((base) => repository.has(join(base, owner)));
    return (
      speaksOfAnotherProject(sentenceAround(file.text, placed, block).join(' '), surroundingsOf(file, block)) ||
      ownersNamedIn(file.text.slice(block.start, start)).some(isUnknown) ||
      (/^`? (?:in|of|from) (?:the )?`([\w.-]+)/
        .exec(file.text.slice(end, end + 80))
        ?.slice(1)
        .some(isUnknown) ??
        false)
    );
  }

  /** Whether the path exists below some other folder, which may also be the project's own name. */
  private isAbbreviated(placed: PlacedPath): boolean {
    const { repository } = this;
    const { workspace } = repository;
    const [first = '', ...rest] = placed.path.split('/');
    if (rest.length === 0 || placed.standing === 'stranger') return false;
    const isAdrift = !this.isAnchored(placed);
    const parents = repository.endingWith(dirname(placed.path)).slice(0, 50);
    const elsewhere = parents.map((parent) => join(workspace.root, parent, rest.at(-1) as string));
    const skipsFolders = (other: string) => other.startsWith(`${first}/`) || other.includes(`/${first}/`);
    // `crate/module.rs` for `crates/crate/src/module.rs`.
    if (isAdrift && repository.endingWith(rest.join('/')).some(skipsFolders)) return true;
    // `module/Type.java` for `module/src/main/java/shop/Type.java`.
    const isDeepInside = (other: string) =>
      other.startsWith(`${first}/src/`) && other.split('/').length > rest.length + 3;
    if (repository.endingWith(rest.join('/')).some(isDeepInside)) return true;
    if (elsewhere.some((other) => repository.has(other) || (isAdrift && repository.mayAppear(other)))) return true;
    return (
      isAdrift &&
      !SOURCE_FOLDER.test(first) &&
      homeFolders(workspace, this.file).some((home) => repository.has(join(home, ...rest)))
    );
  }
}
