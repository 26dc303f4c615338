import { stringsAt } from '../../text/collections';
import { globMatcher, globProblem } from '../../workspace/globs';
import { gitignoreMatcher } from '../../workspace/ignore-pattern';
import { isInside, relative, splitPath } from '../../workspace/paths';
import type { Ledger } from '../ledger';
import type { Settings, SettingsLayer } from './settings';

export interface Exclusion {
  reason: string;
  remedy: string;
  /** A denial is written to guard a file, and its author may not know that it also unloads it. */
  isDenial: boolean;
}

type Test = (path: string) => boolean;

/** `é` is one character or two, and a glob that has it the other way looks right and matches nothing. */
function globTest({ workspace }: Ledger, { file }: SettingsLayer, glob: string): Test {
  const matches = globMatcher([glob]);
  if (glob.normalize('NFC') === glob.normalize('NFD')) return matches;
  const matchesComposed = globMatcher([glob.normalize()]);
  return (path) => {
    if (matches(path)) return true;
    if (matchesComposed(path.normalize())) {
      const cause = 'the name on disk encodes the accents in another way (Unicode NFC against NFD)';
      workspace.noteGap(file.real, `${glob} is not taken to exclude ${workspace.display(path)}: ${cause}`, false);
    }
    return false;
  };
}

function denialTest(ledger: Ledger, layer: SettingsLayer, pattern: string): Test {
  const { cwd, workspace } = ledger;
  let [base, rest]: [string | undefined, string] = [cwd, pattern.replace(/^\.\//, '')];
  if (pattern.startsWith('//')) [base, rest] = [splitPath(cwd).root, pattern.slice(1)];
  else if (pattern.startsWith('~/')) [base, rest] = [workspace.home, pattern.slice(1)];
  else if (pattern.startsWith('/')) base = layer.base;
  const rules = gitignoreMatcher(rest.replace(/(?<=.)\/\*\*$/, ''), true);
  return (path) => base !== undefined && isInside(base, path) && path !== base && rules.ignores(relative(base, path));
}

/** Tells whether a setting keeps the instruction file at an absolute path from loading. */
export function exclusionsOf(
  ledger: Ledger,
  settings: Settings,
): (path: string, isUsers: boolean, isRule?: boolean) => Exclusion | undefined {
  const tests: (Exclusion & { test: Test })[] = [];
  for (const layer of settings.layers) {
    const isUsable = (pattern: string) => {
      const problem = globProblem(pattern);
      if (problem) ledger.workspace.noteGap(layer.file.real, `a pattern in it is not evaluated: ${problem}`, true);
      return !problem;
    };
    for (const glob of stringsAt(layer.data, 'claudeMdExcludes').filter(isUsable)) {
      const reason = `claudeMdExcludes in ${layer.file.path} matches it`;
      tests.push({
        reason,
        remedy: `Remove ${glob} from claudeMdExcludes.`,
        isDenial: false,
        test: globTest(ledger, layer, glob),
      });
    }
    for (const rule of stringsAt(layer.data, 'permissions', 'deny')) {
      const pattern = rule === 'Read' ? '//**/*' : /^Read\((.+)\)$/.exec(rule)?.[1];
      if (pattern === undefined || !isUsable(pattern)) continue;
      const reason = `the denial ${rule} in ${layer.file.path} covers it`;
      tests.push({
        reason,
        remedy: `Narrow ${rule} in permissions.deny.`,
        isDenial: true,
        test: denialTest(ledger, layer, pattern),
      });
    }
  }
  return (path, isUsers, isRule) => {
    const real = ledger.workspace.realPath(path) ?? path;
    // claudeMdExcludes looks at the target of a link only for a rule.
    return tests.find(
      ({ test, isDenial }) => !(isDenial && isUsers) && (test(path) || ((isDenial || isRule) && test(real))),
    );
  };
}
