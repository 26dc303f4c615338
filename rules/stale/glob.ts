import type { Entry } from '../../src/harnesses/context';
import { fixedPart, isDeadGlob } from '../../src/project/stale/globs';
import { uniqueBy } from '../../src/text/collections';
import { isInside, join } from '../../src/workspace/paths';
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

function deadGlobs(workspace: Workspace, { globs, folder }: Scoped['scope']): string[] {
  return globs.filter((glob) => isDeadGlob(workspace, folder, glob));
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
      ? `This rule never loads: no file matches its scope ${glob}`
      : `The scope ${glob} matches no file`,
    help: matchesRespelled(workspace, scope, glob)
      ? 'The names on disk encode the accents in another way (Unicode NFC against NFD). Copy them from a listing, or rename the files.'
      : 'Correct the glob, or remove it if those files are gone.',
    key: glob,
    // A type of file that the repository lacks may be yet to come.
    severity: isWholeScope && fixedPart(glob) !== '' ? undefined : 'info',
  };
}

const scopedTo = (glob: string) => ({
  '.claude/rules/api.md': withFrontMatter(`paths:\n  - "${glob}"`, 'Handlers return a Result.\n'),
  'src/http/users.ts': '',
});

export const staleGlob: Rule = {
  name: 'stale/glob',
  summary: 'The scope of a rule matches no file',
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
