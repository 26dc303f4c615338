import { InputError } from '../errors';
import { HARNESSES } from '../harnesses';
import type { Harness } from '../harnesses/harness';
import {
  deeperFile,
  documents,
  globOfFolder,
  loadedByAll,
  type Move,
  type Site,
  scopedRule,
  skill,
} from '../patch/destinations';
import { occasionOf, workingOn } from '../patch/pointer';
import { OUTSIDE } from '../patch/protected';
import { basename, dirname, isInside, resolveFrom } from '../workspace/paths';
import type { Choice } from './choices';

const FOLDER = 'folder:';
const MARKDOWN_FILE = /[^/]\.(?:md|mdc|mdx|markdown)$/i;
const UNPORTABLE = /[\p{Cc}`<>:"|?*]/u;

function folderIn(to: string | undefined): string | undefined {
  return to?.startsWith(FOLDER) ? to.slice(FOLDER.length).trim().replace(/\/+$/, '') : undefined;
}

/** Whether `to` names one file, which several sections may then share. */
export function namesFile(to: string | undefined): to is string {
  return to !== undefined && to !== 'document' && to !== 'skill' && !to.startsWith(FOLDER);
}

export function occasionIn({ when, paths, to }: Choice): string | undefined {
  if (when !== undefined) return occasionOf(when);
  const folder = folderIn(to);
  if (paths?.length) return workingOn(paths);
  return folder === undefined ? undefined : workingOn([`${folder}/`]);
}

/** What brings an agent to a document, unless that is its heading or the owner's own sentence. */
export function triggerIn(choice: Choice): string | undefined {
  const when = choice.pointer === undefined ? occasionIn(choice) : undefined;
  return when && `when ${when}`;
}

export function absoluteIn(root: string, typed: string): string {
  const path = resolveFrom(root, typed.replaceAll('\\', '/'));
  if (typed.startsWith('~') || !isInside(root, path)) throw new InputError(`it cannot go to ${typed}: ${OUTSIDE}`);
  return path;
}

function siteOfFolder(move: Move, typed: string): Site {
  const { workspace } = move.audit;
  const folder = absoluteIn(workspace.root, typed);
  if (!workspace.isFolder(folder)) throw new InputError(`there is no folder ${typed}`);
  const site = deeperFile(move, workspace.display(folder));
  if (!site) throw new InputError(`${typed || '.'} is not below the folder that the agent starts in`);
  return site;
}

/** The agent in whose folder of scoped rules a path lies. */
export function ownerOfRule(path: string): Harness | undefined {
  return HARNESSES.find(({ places }) => places.scopedRules && `/${path}`.includes(`/${places.scopedRules.folder}/`));
}

/** The kind of a named file follows from where it lies. */
function siteOfFile(move: Move, { action, paths: globs = [] }: Choice, typed: string): Site {
  const { workspace } = move.audit;
  const path = absoluteIn(workspace.root, typed);
  const shown = workspace.display(path);
  if (!MARKDOWN_FILE.test(path))
    throw new InputError(`"to" is document, skill, folder:DIR or the path of a Markdown file, not "${typed}"`);
  if (UNPORTABLE.test(shown)) throw new InputError(`"${typed}" holds a character that a file name should not have`);
  const paths = [path];
  if (action === 'archive') return { kind: 'archive', paths, needsPointer: false };
  if (basename(path) === 'SKILL.md') return siteOfSkill(move, path);
  const owner = ownerOfRule(shown);
  if (owner && globs.length === 0) throw new InputError(`${shown} would be a rule, which needs "paths"`);
  const rule = owner && scopedRule(move, owner, globs);
  if (rule) return { ...rule, paths };
  const deeper = deeperFile(move, workspace.display(dirname(path)));
  if (deeper?.paths[0] === path) return { ...deeper, appends: false };
  return { kind: 'document', paths, needsPointer: true };
}

function siteOfSkill(move: Move, path?: string): Site {
  const site = skill(move, path);
  if (site) return site;
  throw new InputError(
    move.readers.some(({ skills }) => skills)
      ? 'the name of a skill has only a-z, digits and hyphens; give "to" as FOLDER/NAME/SKILL.md'
      : 'none of its readers has skills',
  );
}

/** The places that load by themselves for some globs, if they do for every reader. */
function sitesOfGlobs(move: Move, globs: readonly string[]): Site[] {
  const [reader] = move.readers;
  const folder = globs.length === 1 ? /^(.+)\/\*\*(?:\/\*)?$/.exec(globs[0] ?? '')?.[1] : undefined;
  const isFolder = folder !== undefined && globOfFolder(folder) === `${folder}/**`;
  return loadedByAll(reader && scopedRule(move, reader, globs), isFolder ? deeperFile(move, folder) : undefined);
}

/** Where a choice lets its text go, best first. */
export function sitesOf(move: Move, choice: Choice): Site[] {
  const { action, to, paths = [] } = choice;
  if (namesFile(to)) return [siteOfFile(move, choice, to)];
  if (action === 'archive') {
    if (to !== undefined) throw new InputError(`the "to" of an archive is the path of a file, not "${to}"`);
    return documents(move, 'archive');
  }
  const folder = folderIn(to);
  if (folder !== undefined) return [siteOfFolder(move, folder)];
  if (to === 'skill') return [siteOfSkill(move)];
  return [...(to === undefined && paths.length > 0 ? sitesOfGlobs(move, paths) : []), ...documents(move, 'document')];
}
