import { InputError } from '../../errors';
import { listOf, shorten } from '../../text/words';
import { globMatcher, globProblem } from '../../workspace/globs';
import { childOf, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { modelOrAny } from '../any-model';
import type { Context } from '../context';
import { globFiles } from '../glob-files';
import type { Harness, Start } from '../harness';
import { Ledger } from '../ledger';
import { isExample } from '../walk';

const INSTRUCTION_LIKE =
  /(?:^|\/)(?:(?:AGENTS?|CLAUDE|GEMINI|SOUL|MEMORY|IDENTITY|INSTRUCTIONS|SYSTEM)\.md|[^/]*[Pp]rompt\.(?:md|txt)|prompts\/[^/]+\.(?:md|txt))$/;
const MOST_NAMED = 5;

/** The files that the globs match, in the order of the globs. One that starts with `!` takes files away. */
function loadDeclared(ledger: Ledger, globs: readonly string[]): Set<SourceFile> {
  const { workspace } = ledger;
  const isExcepted = globMatcher(globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  const sent = new Set<SourceFile>();
  for (const glob of globs.filter((candidate) => !candidate.startsWith('!'))) {
    const problem = globProblem(glob);
    if (problem) throw new InputError(`cannot use the glob ${shorten(glob, 60)}: ${problem}`);
    const [folder, pattern] = glob.startsWith('~/') ? [workspace.home, glob.slice(2)] : [workspace.root, glob];
    const paths = folder
      ? globFiles(workspace, folder, pattern, (name) => name !== '.git' && name !== 'node_modules')
      : [];
    if (paths.length === 0) ledger.noteUnmeasured(glob, 'it is declared as resident and matches no file');
    for (const path of paths) {
      const file = isExcepted(relative(workspace.root, path)) ? undefined : workspace.read(path);
      if (!file || sent.has(file)) continue;
      sent.add(file);
      ledger.addFile(path, file, {
        kind: 'instructions',
        class: 'resident',
        reason: `declared as resident by ${glob}`,
      });
    }
  }
  return sent;
}

function load(start: Start): Context {
  const ledger = new Ledger(start);
  const { workspace } = ledger;
  const sent = new Set([...loadDeclared(ledger, start.resident ?? [])].map(({ real }) => real));
  const undeclared = workspace.tree.files
    .filter((path) => INSTRUCTION_LIKE.test(path) && !isExample(path))
    .filter((path) => !sent.has(workspace.realPath(childOf(workspace.root, path)) ?? ''));
  if (undeclared.length > 0) {
    ledger.noteUnmeasured(
      listOf(undeclared, MOST_NAMED),
      'not declared as resident; name with --resident what your agent sends with every request',
    );
  }
  return ledger.close(ledger.chooseModel(modelOrAny()), undefined);
}

/** A home-made agent, of which nothing is known but what the user declares. */
export const generic: Harness = {
  id: 'generic',
  label: 'your agent',
  evidence: 'declared',
  docsUrl: 'https://agents.md',
  defaultModel: modelOrAny(),
  hasSigns: () => false,
  claims: () => undefined,
  load,
  places: { instructions: ['AGENTS.md'], loadsDeeperFiles: false, expandsImports: false },
};
