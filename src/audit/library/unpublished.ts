import type { Problem, Rule, Subject } from '../../../rules/rule';
import { groupBy } from '../../text/collections';
import { basename, dirname, isInside, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';

const OF_TESTS =
  /(?:^|\/)(?:_*fixtures?_*|test[-_]?data|test[-_]fixtures|__\w+__|(?<!skills\/)tests?)\/[^/]+\/|\/(?:references|assets)\/(?:.*\/)?SKILL\.md$/i;
const UNFINISHED = /(?:^|\/)(?:[_.]?(?:skill[-_])?templates?(?:[-_]skill)?|(?:examples?|samples?)\/[^/]+)\//i;
/** A folder of retired skills or plugins, unlike one skill or plugin that is itself called so. */
export const ARCHIVED = /^[._]?archived?\/(?:plugins|skills)\/|(?:^|\/)(?:plugins|skills)\/[._]?archived\/[^/]+\//;
/** No installer looks in the folder of a manual's translation. */
const OF_MANUAL = /^docs?\/[a-z]{2}[-_](?:[A-Z]{2}|Han[st])\//;
/** A template's name and links are blanks. */
const TO_BE_FILLED_IN = ['skill/missing-file', 'skill/invalid-name', 'skill/name-mismatch'];
/** A skill that lies this many folders deeper than its namesake is a record of it, such as a translation in the manual or a benchmark's input. */
const DEEPER_OF_A_COPY = 2;

/** Up to here, a skill inside another is one of its pages. */
const DEEPER_OF_A_SAMPLE = 4;

const depthOf = (path: string) => path.split('/').length;

function skillsByName(workspace: Workspace): Map<string, string[]> {
  const nameOf = (path: string) =>
    /^name: *["']?([^\s"']+)/m.exec(workspace.read(join(workspace.root, path))?.text.slice(0, 2000) ?? '')?.[1];
  return groupBy(workspace.tree.named('SKILL.md'), (path) => nameOf(path) ?? basename(dirname(path)));
}

/** The folders of skills that lie deep inside another one, as the input or the output of its checks. */
function skillsInsideSkills({ root, tree }: Workspace): string[] {
  const homes = new Set(tree.named('SKILL.md').map((path) => dirname(path)));
  const isDeepInside = (home: string) =>
    home
      .split('/')
      .slice(0, -DEEPER_OF_A_SAMPLE)
      .some((_, index, names) => homes.has(names.slice(0, index + 1).join('/')));
  return [...homes].filter(isDeepInside).map((home) => join(root, home));
}

/** The folders of skills that copy another one into a place where no installer looks. */
function storedCopies(workspace: Workspace): string[] {
  return [...skillsByName(workspace).values()].flatMap((paths) => {
    const least = Math.min(...paths.map(depthOf));
    const isInstallable = (path: string) => /(?:^|\/)skills\/[^/]+\/[^/]+$/.test(path) && !/^docs?\//.test(path);
    const isCopy = (path: string) => depthOf(path) >= least + DEEPER_OF_A_COPY && !isInstallable(path);
    return paths.filter(isCopy).map((path) => join(workspace.root, dirname(path)));
  });
}

function isInStoredCopy(workspace: Workspace, { real }: SourceFile): boolean {
  return [...workspace.memo(storedCopies), ...workspace.memo(skillsInsideSkills)].some((folder) =>
    isInside(folder, real),
  );
}

/** What a finding in a library becomes when its skill is not published: a fixture, an archived one or a stored copy has none, and a template only notes. */
export function levelInLibrary({ workspace, cwd }: Subject, rule: Rule, { at }: Problem): 'off' | 'info' | undefined {
  if (typeof at === 'string' || !rule.name.startsWith('skill/')) return undefined;
  const path = relative(isInside(cwd, at.real) ? cwd : workspace.root, at.real);
  if (OF_TESTS.test(path) || ARCHIVED.test(path) || isInStoredCopy(workspace, at)) return 'off';
  if (!UNFINISHED.test(path) && !OF_MANUAL.test(path)) return undefined;
  return TO_BE_FILLED_IN.includes(rule.name) ? 'off' : 'info';
}
