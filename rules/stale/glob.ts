import type { Entry } from '../../src/harnesses/context';
import { Repository } from '../../src/project/repository';
import { cached, uniqueBy } from '../../src/text/collections';
import { expandBraces, globMatcher, globProblem } from '../../src/workspace/globs';
import { extname, isInside, join, relative } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Workspace } from '../../src/workspace/workspace';
import { withFrontMatter } from '../example-files';
import type { Problem, Rule } from '../rule';
import { SOURCES } from '../sources';

/** From this many rules for absent file types on, the repository carries a set for every language on purpose. */
const SMALLEST_RULE_PACK = 3;

interface Scoped extends Entry {
  file: SourceFile;
  scope: NonNullable<Entry['scope']>;
}

const verdicts = () => new Map<string, boolean>();

/** The folders that a glob spells out before its first wildcard. */
function fixedPart(glob: string): string {
  const wildcard = glob.search(/[*?[{(]/);
  return wildcard === -1 ? glob : glob.slice(0, Math.max(0, glob.lastIndexOf('/', wildcard)));
}

/** Agents differ in how they anchor a glob, so the widest reading counts. */
function matchesAny(workspace: Workspace, folder: string, glob: string): boolean {
  const bare = glob.replace(/^\.?\//, '').replace(/\/$/, '');
  const fixed = fixedPart(bare);
  const repository = Repository.of(workspace);
  if (fixed !== '' && !workspace.exists(join(folder, fixed)) && repository.mayAppear(join(folder, fixed))) return true;
  if (
    fixed !== '' &&
    (workspace.isLink(join(folder, fixed)) ||
      workspace.tree.isIgnored(`${relative(workspace.root, join(folder, fixed))}/`))
  )
    return true;
  const prefix = folder === workspace.root ? '' : `${relative(workspace.root, folder)}/`;
  const files = workspace.tree.files.filter((path) => path.startsWith(prefix));
  // The commonest form needs no glob library.
  const [, ending] = /^(?:\*\*\/)?\*(\.\w+)$/.exec(bare) ?? [];
  if (ending) return files.some((path) => extname(path) === ending);
  if (bare === `${fixed}/**` || bare === `${fixed}/**/*`)
    return workspace.isFolder(join(folder, fixed)) || (!fixed.includes('/') && repository.endingWith(fixed).length > 0);
  const anchored = bare.includes('/') ? bare : `**/${bare}`;
  const widened = [anchored, `${anchored}/**`, anchored.replace(/[()[\]]/g, '\\$&')];
  if (widened.some(globProblem)) return true;
  const isMatch = globMatcher(widened);
  return files.some((path) => isMatch(path.slice(prefix.length)));
}

function deadGlobs(workspace: Workspace, { globs, folder }: Scoped['scope']): string[] {
  const known = workspace.memo(verdicts);
  const isAlive = (glob: string) => cached(known, `${folder}\n${glob}`, () => matchesAny(workspace, folder, glob));
  return globs.filter((glob) => !glob.startsWith('!') && !globProblem(glob) && !expandBraces(glob)?.some(isAlive));
}

/** Whether it would match if its accents were stored the other way: `é` is one character or two. */
function matchesRespelled(workspace: Workspace, scope: Scoped['scope'], glob: string): boolean {
  const globs = [glob.normalize('NFC'), glob.normalize('NFD')].filter((other) => other !== glob);
  return deadGlobs(workspace, { ...scope, globs }).length < globs.length;
}

function problemOf(workspace: Workspace, { file, scope }: Scoped, glob: string, isWholeScope: boolean): Problem {
  const start = file.text.indexOf(glob);
  return {
    at: file,
    range: start === -1 ? file.lineAround(0) : { start, end: start + glob.length },
    message: isWholeScope
      ? `No file matches the scope ${glob}, so this never loads`
      : `No file matches the scope ${glob}`,
    help: matchesRespelled(workspace, scope, glob)
      ? 'The names on disk encode the accents in another way (Unicode NFC against NFD). Copy them from a listing, or rename the files.'
      : 'Correct the glob, or remove it if those files are gone.',
    key: glob,
    severity: isWholeScope ? undefined : 'info',
  };
}

const scopedTo = (glob: string) => ({
  '.claude/rules/api.md': withFrontMatter(`paths:\n  - "${glob}"`, 'Handlers return a Result.\n'),
  'src/http/users.ts': '',
});

export const staleGlob: Rule = {
  name: 'stale/glob',
  summary: 'A scope glob that matches no file',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.claudeMemory,
  why: 'A scoped rule loads when the agent touches a matching file. After a rename nothing matches, and the rule is silently never sent.',
  limits:
    'The files may be yet to come. It is information when another glob still loads the rule. A spare file type or a conventional folder beside a glob that matches gives nothing, nor does a set of rules for many languages.',
  examples: () => [
    { bad: scopedTo('src/api/**/*.ts'), at: '.claude/rules/api.md:3', good: scopedTo('src/http/**/*.ts') },
  ],
  check({ context, workspace }) {
    const scoped = context.entries.filter(
      (entry): entry is Scoped =>
        !!entry.scope &&
        entry.class === 'onDemand' &&
        !entry.installed &&
        entry.kind !== 'import' &&
        !!entry.file &&
        isInside(workspace.root, entry.file.real) &&
        isInside(workspace.root, entry.scope.folder),
    );
    const problems: Problem[] = [];
    const forAbsentTypes: Problem[] = [];
    for (const entry of uniqueBy(scoped, ({ file }) => file)) {
      const dead = deadGlobs(workspace, entry.scope);
      const placed = dead.filter((glob) => glob.includes('/') && fixedPart(glob) !== '');
      const [first = dead[0]] = placed;
      if (first === undefined) continue;
      if (dead.length < entry.scope.globs.filter((glob) => !glob.startsWith('!')).length) {
        const gone = placed.filter(
          (glob) => /\//.test(fixedPart(glob)) && !workspace.exists(join(entry.scope.folder, fixedPart(glob))),
        );
        problems.push(...gone.map((glob) => problemOf(workspace, entry, glob, false)));
      } else (placed.length > 0 ? problems : forAbsentTypes).push(problemOf(workspace, entry, first, true));
    }
    return forAbsentTypes.length < SMALLEST_RULE_PACK ? [...problems, ...forAbsentTypes] : problems;
  },
};
