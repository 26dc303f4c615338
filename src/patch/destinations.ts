import type { Audit } from '../audit/run/audit';
import { HARNESSES } from '../harnesses';
import type { Harness } from '../harnesses/harness';
import type { Destination } from '../prose/proposal';
import { listOf } from '../text/words';
import { basename, dirname, isInside, join, relative } from '../workspace/paths';
import { SourceFile } from '../workspace/source-file';
import type { Workspace } from '../workspace/workspace';
import type { Arrival } from './change';
import { freePath } from './protected';
import { isPrivate, loadedFrom, readerFolderOf, readersOf } from './readers';

/** A place that moved text could go to. */
export interface Site {
  kind: Arrival['kind'];
  /** The absolute path for the nth try, counted from 1, when the earlier ones are taken. */
  pathFor(attempt: number): string;
  /** Whether text may be added to the end of a file that is there. */
  appends?: boolean;
  /** What the new file starts with. */
  frontMatter?(path: string): string;
  /** The line that stays in place of the text. */
  pointer?(path: string): string;
  /** What the listing gains. */
  listing?(path: string): string;
  trigger?: string;
}

interface Move {
  audit: Audit;
  /** The agents that read the source. */
  readers: Harness[];
  /** The absolute folder that the source speaks for. */
  project: string;
  title: string;
  nameFor(attempt: number): string;
}

const LONGEST_NAME = 40;
const SITE_FILES =
  /^(?:\.vitepress|\.vuepress|_config\.yml|conf\.py|package\.json|docs\.json|mint\.json|book\.toml|hugo\.\w+|index\.html|CNAME|docfx\.json)$/;
const POINTER = /^\W*Read `[^`\n]*(?:docs\/agents|agent-docs)\/[^`\n]+` when /m;

export function holdsPointer(text: string): boolean {
  return POINTER.test(text);
}

function slugOf(title: string): string {
  const words = title
    .normalize()
    .toLowerCase()
    .replace(/^[^\p{L}]*\d[.)]\s|\]\([^()]{0,2000}\)|['’]/gu, '')
    .match(/[\p{L}\p{N}][\p{L}\p{Mc}\p{N}\p{Mn}]*/gu);
  let slug = '';
  for (const word of words ?? []) {
    if (slug !== '' && slug.length + word.length >= LONGEST_NAME) break;
    slug += (slug && '-') + [...word.replaceAll('\ufe0f', '')].slice(0, LONGEST_NAME).join('');
  }
  // On a disk that ignores case, an agent would take such a file for its own.
  return /^(?:agents|claude|gemini|skill|readme|memory|con|nul|aux|prn)$/.test(slug)
    ? `${slug}-notes`
    : slug || 'notes';
}

/** Where documents go, best first. A `docs` folder that a site is built from would publish them. */
function documentFolders(workspace: Workspace, project: string): string[] {
  const isSite =
    workspace.list(join(project, 'docs'), false).some(({ name }) => SITE_FILES.test(name)) ||
    workspace.list(project, false).some(({ name }) => /^(?:mkdocs\.ya?ml|docusaurus\.config\.\w+)$/.test(name));
  return [...(isSite ? [] : ['docs/agents']), 'agent-docs'].map((folder) => join(project, folder));
}

function documents({ audit, project, nameFor }: Move, when: string | undefined, suffix: string): Site[] {
  return documentFolders(audit.workspace, project).map((folder) =>
    when === undefined
      ? { kind: 'archive', pathFor: (attempt) => join(folder, 'archive', nameFor(attempt) + suffix) }
      : {
          kind: 'document',
          pathFor: (attempt) => join(folder, nameFor(attempt) + suffix),
          pointer: (path) => `Read \`${audit.workspace.display(path)}\` when ${when}.`,
          trigger: `when ${when}`,
        },
  );
}

function scopedRules({ audit, readers, project, nameFor }: Move, globs: string[]): Site[] {
  const rules = readers[0]?.places.scopedRules;
  if (!rules || readers.some(({ places }) => places.scopedRules?.folder !== rules.folder)) return [];
  const prefix = project === audit.workspace.root ? '' : `${audit.workspace.display(project)}/`;
  if (!globs.every((glob) => glob.startsWith(prefix) || glob.startsWith('**/'))) return [];
  const own = globs.map((glob) => (glob.startsWith(prefix) ? glob.slice(prefix.length) : glob));
  return [
    {
      kind: 'rule',
      pathFor: (attempt) => join(project, rules.folder, nameFor(attempt) + rules.extension),
      frontMatter: () => `${rules.frontMatter(own)}\n`,
      trigger: `with ${listOf(globs)}`,
    },
  ];
}

function deeperFiles({ audit, readers }: Move, folder: string): Site[] {
  const { workspace, cwd } = audit;
  const absolute = join(workspace.root, folder);
  if (absolute === cwd || !isInside(cwd, absolute) || !workspace.isFolder(absolute)) return [];
  const name = readers[0]?.places.instructions[0];
  if (!name || !readers.every(({ places }) => places.loadsDeeperFiles && places.instructions[0] === name)) return [];
  return [{ kind: 'instructions', pathFor: () => join(absolute, name), appends: true, trigger: `in ${folder}/` }];
}

function skills({ audit, readers, project, title, nameFor }: Move, when: string): Site[] {
  const { workspace } = audit;
  const realFolders = ({ skills }: Harness) =>
    (skills?.folders ?? []).map((folder) => workspace.realPath(join(project, folder)) ?? join(project, folder));
  const [first] = readers;
  const folder =
    first && realFolders(first).find((own) => readers.every((reader) => realFolders(reader).includes(own)));
  if (!folder || !/^[a-z0-9-]+$/.test(nameFor(1))) return [];
  const topic = title.replace(/[*`<>]|^[^\p{L}]+|[\s.:]+$/gu, '');
  const description = JSON.stringify(`${topic} in this repository. Use when ${when}.`);
  const frontMatter = (path: string) => `---\nname: ${basename(dirname(path))}\ndescription: ${description}\n---\n\n`;
  return [
    {
      kind: 'skill',
      pathFor: (attempt) => join(folder, nameFor(attempt), 'SKILL.md'),
      frontMatter,
      listing: (path) => {
        const file = new SourceFile(path, workspace.display(path), Buffer.from(frontMatter(path)));
        return first.skills?.read(file, basename(dirname(path))).listing ?? '';
      },
      trigger: `when ${when}`,
    },
  ];
}

function sitesThatLoad(move: Move, destination: Destination): Site[] {
  switch (destination.to) {
    case 'folder': {
      const folder = destination.folder.replace(/\/$/, '');
      const glob = `${folder.replace(/[*?[\]{}()!]/g, '\\$&')}/**`;
      return [...scopedRules(move, [glob]), ...deeperFiles(move, folder)];
    }
    case 'files':
      return scopedRules(move, destination.globs);
    case 'procedure':
      return skills(move, destination.when.replace(/\.$/, ''));
    default:
      return [];
  }
}

function occasionOf(destination: Destination): string {
  switch (destination.to) {
    case 'folder':
      return `working in \`${destination.folder.replace(/\/?$/, '/')}\``;
    case 'files':
      return `working on ${destination.globs.map((glob) => `\`${glob}\``).join(' or ')}`;
    case 'agent':
      return `you run as ${HARNESSES.find(({ id }) => id === destination.harness)?.label ?? destination.harness}`;
    default:
      return destination.when.replace(/\s+/g, ' ').replace(/\.$/, '');
  }
}

/** Where text of a file could go, best first. Without a destination, it goes to the archive. */
export function sitesFor(audit: Audit, file: SourceFile, title: string, destination?: Destination): Site[] {
  const agents = readersOf(audit, file);
  const slug = slugOf(title);
  const move: Move = {
    audit,
    readers: agents.map(({ harness }) => harness),
    project: readerFolderOf(audit, file),
    title,
    nameFor: (attempt) => (attempt > 1 ? `${slug}-${attempt}` : slug),
  };
  const isOwn = isPrivate(audit, file);
  // Agents that leave no sign in a repository read AGENTS.md too, and only a pointer reaches them all.
  const isForAnyAgent = [file, ...agents.flatMap((agent) => loadedFrom(agent, file.real))].some(
    ({ path }) => basename(path) === 'AGENTS.md',
  );
  const when = destination && occasionOf(destination);
  const sites = [
    ...(destination && !isForAnyAgent ? sitesThatLoad(move, destination) : []),
    ...documents(move, when, '.md'),
    ...(isOwn ? documents(move, when, '.local.md') : []),
  ];
  const { workspace } = audit;
  return sites.filter(({ pathFor }) => {
    const real = workspace.realPath(pathFor(1)) ?? freePath(workspace, pathFor(1));
    return real && isInside(workspace.root, real) && workspace.tree.isIgnored(relative(workspace.root, real)) === isOwn;
  });
}
