import type { ScriptRunner } from '../scripts';
import type { Word } from './commands';
import { isPlaceholder } from './look-alikes';

/** What a command asks a runner for. */
export interface ScriptCall {
  runner: ScriptRunner;
  target: Word;
  /** False when the word may as well be a dependency's program, as in `pnpm vitest`. */
  isSure: boolean;
  /** From a flag such as `-C`. */
  folder?: string;
  /** The workspace package that a filter selects. */
  filter?: Word;
}

const NAME = /^[A-Za-z][\w:.-]*\w$/;
const STAND_IN =
  /^(?:script|scripts|command|cmd|target|task|recipe|sure|it|an?|the|this|that|use|run|changes)$|^[A-Z_]+$|(?:^|:)(?:x+|foo|bar|name)$/;
/** Without `run`, and with Yarn and Bun even then, a word may be a dependency's program. These are scripts by custom. */
const SURELY_SCRIPT =
  /:|^(?:build|dev|start|test|lint|format|fmt|check|typecheck|type-check|clean|deploy|release|watch|preview|generate|migrate|seed|e2e|coverage|compile|validate|verify|docs)(?:$|-(?!staged|storybook|cli|it|dependency))/;

const FOLDER_FLAGS: Record<ScriptRunner, string[]> = {
  package: ['--prefix', '-C', '--dir', '--cwd'],
  make: ['-C', '--directory'],
  just: [],
  task: ['-d', '--dir'],
};
const FILTER_FLAGS = ['--filter', '-F', '--workspace'];
/** Flags that take no value and leave the target's meaning alone. Any other flag before the target ends the check. */
const PLAIN_FLAG = /^(?:-s|--silent|-j\d+|-B|-k|-n|--dry-run|-v|--verbose|--bun|--parallel)$/;

function runnerOf(program: string): ScriptRunner | undefined {
  if (['npm', 'pnpm', 'yarn', 'bun'].includes(program)) return 'package';
  return (['make', 'just', 'task'] as const).find((runner) => runner === program);
}

/** Commands of the package managers themselves, which no script replaces. */
const BUILT_IN =
  /^(?:add|audit|bin|ci|config|create|dedupe|dlx|exec|info|init|install|link|list|outdated|pack|patch|prune|publish|rebuild|remove|setup|store|update|upgrade|version|why|workspaces?)$/;

function scriptOf(program: string, [first, second]: Word[]): Pick<ScriptCall, 'target' | 'isSure'>[] {
  const isExplicit = first?.text === 'run' || first?.text === 'run-script';
  const target = isExplicit ? second : first;
  if (!target) return [];
  if (isExplicit)
    return [{ target, isSure: program === 'npm' || program === 'pnpm' || SURELY_SCRIPT.test(target.text) }];
  if (program === 'npm') return target.text === 'test' ? [{ target, isSure: true }] : [];
  const own = { bun: ['test', 'build'], yarn: ['check'], pnpm: ['deploy', 'docs'] }[program];
  if (BUILT_IN.test(target.text) || own?.includes(target.text)) return [];
  return [{ target, isSure: program !== 'bun' && target.text !== 'docs' && SURELY_SCRIPT.test(target.text) }];
}

export function callsOf([program, ...rest]: Word[]): ScriptCall[] {
  const runner = runnerOf(program?.text ?? '');
  if (!program || !runner) return [];
  const operands: Word[] = [];
  let folder: string | undefined;
  let filter: Word | undefined;
  for (let word = rest.shift(); word && word.text !== '--'; word = rest.shift()) {
    const [flag = '', attached] = word.text.split('=');
    const value = () => (attached === undefined ? rest.shift() : { ...word, text: attached });
    const isFilter =
      FILTER_FLAGS.includes(flag) ||
      `${program.text} ${flag}` === 'npm -w' ||
      `${program.text} ${flag}` === 'yarn workspace';
    const hasTarget = operands.some(({ text }) => text !== 'run');
    // Only npm and make read their own flags after the target.
    if (hasTarget && program.text !== 'npm' && runner !== 'make' && !isFilter) break;
    if (FOLDER_FLAGS[runner].includes(flag)) folder = value()?.text;
    else if (runner === 'package' && isFilter) {
      const selected = value();
      if (!hasTarget || program.text === 'npm') filter = selected;
    } else if (/^(?:--if-present|-f|--file)$/.test(flag)) return [];
    else if (flag.startsWith('-')) {
      if (!PLAIN_FLAG.test(flag) && !/^(?:-r|--recursive|--workspaces|-ws)$/.test(flag)) {
        if (!hasTarget) return [];
        break;
      }
    } else if (attached === undefined) operands.push(word);
  }
  // `make sure it passes` is a sentence.
  if (runner !== 'package' && operands.some(({ text }) => STAND_IN.test(text))) return [];
  // Words that are no names, such as a dash or a colon, start a remark.
  const remark = operands.findIndex(({ text }) => !/^[\w./%$]/.test(text) || text === program.text);
  if (runner === 'make' && remark !== -1) operands.length = remark;
  const targets =
    runner === 'package'
      ? scriptOf(program.text, operands)
      : operands.slice(0, runner === 'make' ? undefined : 1).map((target) => ({ target, isSure: true }));
  return targets
    .filter(({ target }) => NAME.test(target.text) && !STAND_IN.test(target.text))
    .map(({ target, isSure }) => ({ runner, target, isSure: isSure && !isPlaceholder(target.text), folder, filter }));
}

/** The script file that a command starts: `./scripts/x.sh`, or `node scripts/x.js`. */
export function scriptFileOf([program, argument]: Word[]): Word | undefined {
  const isInterpreter = /^(?:node|python3?|tsx|ruby|(?:ba|z)?sh)$/.test(program?.text ?? '');
  const word = isInterpreter ? argument : program;
  const isScript = /^(?:\.\/)?\w[\w.-]*(?:\/[\w.-]+)*\.(?:sh|py|[cm]?[jt]s|rb|ps1)$/.test(word?.text ?? '');
  return word &&
    isScript &&
    (isInterpreter ? word.text.includes('/') : /^(?:\.|scripts|bin)\//.test(word.text)) &&
    !isPlaceholder(word.text)
    ? word
    : undefined;
}
