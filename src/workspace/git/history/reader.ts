import { cached } from '../../../text/collections';
import { formatNumber } from '../../../text/words';
import { type GitOptions, GitUnavailable, runGit } from '../run';
import { type Change, parseChanges, type Step } from './changes';

/** What git gave, and why that is not all that was asked for. */
export interface Answer<Value> {
  value: Value;
  lack?: string;
}

const MOST_COMMITS = 20_000;
/** Older commits are read in strides that grow with their age. That misses only files that came and went within one. */
const RECENT_COMMITS = 400;
const AGE_PER_STRIDE = 80;
const MOST_BYTES = 32 * 2 ** 20;
const MOST_TEXT = 16 * 2 ** 20;
const LARGEST_TEXT = 2 ** 19;
const RAW = ['--raw', '-z', '--no-abbrev', '--ignore-submodules'];
const FIND_RENAMES = ['-M', '-l2000'];
const PARTIAL_CLONE = 'the clone lacks old versions of files, and ctxtare never fetches';

function stepsThrough(commits: string[]): Step[] {
  const stops: number[] = [];
  for (let age = 0; age < commits.length - 1; age += age < RECENT_COMMITS ? 1 : Math.floor(age / AGE_PER_STRIDE))
    stops.push(age);
  stops.push(commits.length - 1);
  return stops.slice(1).map((age, index) => ({
    before: commits[age] as string,
    after: commits[stops[index] as number],
    isOneCommit: age - 1 === stops[index],
  }));
}

/** The git calls behind a repository's history. What a commit holds never changes, so each answer about one is kept. */
export class HistoryReader {
  private readonly logs = new Map<string, Answer<Change[]>>();
  private readonly differences = new Map<string, Answer<Change[]>>();
  private readonly texts = new Map<string, Answer<string | undefined>>();
  private readonly absences = new Map<string, boolean>();

  constructor(private readonly root: string) {}

  /** The changes along the first parents of a commit, newest first. */
  log(tip: string): Answer<Change[]> {
    return cached(this.logs, tip, () => {
      const listed = this.git(['rev-list', '--first-parent', `--max-count=${MOST_COMMITS + 1}`, tip, '--']);
      const commits = listed.value.toString().split('\n').filter(Boolean);
      const { value, lack } = this.diffTrees(stepsThrough(commits), ['--no-renames']);
      return { value, lack: listed.lack ?? lack ?? this.lackBefore(commits) };
    });
  }

  /** The changes of a step that the log does not hold. One that ends at the checkout is read anew each time. */
  changesIn(step: Step): Answer<Change[]> {
    return step.after === undefined
      ? this.diffCheckout(step, ['--no-renames'])
      : cached(this.differences, `${step.before} ${step.after}`, () => this.diffTrees([step], ['--no-renames']));
  }

  /** The changes of each step, with the renames that git finds among them. */
  renamesIn(steps: readonly Step[]): Map<Step, Answer<Change[]>> {
    const keyOf = ({ before, after }: Step) => `renames ${before} ${after}`;
    const unread = steps.filter((step) => step.after !== undefined && !this.differences.has(keyOf(step)));
    // The output names a step by its last commit, which the step from a base shares with one of the log.
    const isFirst = (step: Step) => unread.find(({ after }) => after === step.after) === step;
    for (const batch of [unread.filter(isFirst), unread.filter((step) => !isFirst(step))]) {
      const { value, lack } = this.diffTrees(batch, FIND_RENAMES);
      for (const step of batch)
        this.differences.set(keyOf(step), { value: value.filter((change) => change.step === step), lack });
    }
    return new Map(
      steps.map((step) => [step, this.differences.get(keyOf(step)) ?? this.diffCheckout(step, FIND_RENAMES)]),
    );
  }

  /** The texts of blobs, each named by its hash or as `COMMIT:PATH`. One that never existed, or is large, has none. */
  textsOf(names: readonly string[]): Answer<Map<string, string>> {
    const unread = [...new Set(names)].filter((name) => !this.texts.has(name) && !name.includes('\n'));
    const { value, lack } = this.readBlobs(unread);
    for (const name of unread) {
      const text = value.get(name)?.toString();
      this.texts.set(name, { value: text, lack: text === undefined ? lack : undefined });
    }
    const answers = names.map((name) => [name, this.texts.get(name)] as const);
    return {
      value: new Map(answers.flatMap(([name, answer]) => (answer?.value === undefined ? [] : [[name, answer.value]]))),
      lack: answers.find(([, answer]) => answer?.lack)?.[1]?.lack,
    };
  }

  /** Of files and folders named as `COMMIT:PATH`, those that the commit lacks. */
  absentOf(names: readonly string[]): Answer<Set<string>> {
    const unread = [...new Set(names)].filter((name) => !this.absences.has(name) && !name.includes('\n'));
    const input = unread.map((name) => `${name}\n`).join('');
    const answer = unread.length > 0 ? this.git(['cat-file', '--batch-check'], { input }) : undefined;
    const lines = answer?.value.toString().split('\n') ?? [];
    if (!answer?.lack)
      for (const [index, name] of unread.entries()) this.absences.set(name, lines[index] === `${name} missing`);
    return { value: new Set(names.filter((name) => this.absences.get(name))), lack: answer?.lack };
  }

  /** It takes them in order, up to a bound on their bytes. */
  private readBlobs(names: readonly string[]): Answer<Map<string, Buffer>> {
    if (names.length === 0) return { value: new Map() };
    const sizes = this.git(['cat-file', '--batch-check'], { input: `${names.join('\n')}\n` });
    const lines = sizes.value.toString().split('\n');
    const isLost = names.some((name, index) => !name.includes(':') && lines[index] === `${name} missing`);
    const wanted: [name: string, size: number][] = [];
    let total = 0;
    for (const [index, name] of names.entries()) {
      const size = Number(/^\w+ blob (\d+)$/.exec(lines[index] ?? '')?.[1] ?? Number.POSITIVE_INFINITY);
      if (size > LARGEST_TEXT || total + size > MOST_TEXT) continue;
      wanted.push([name, size]);
      total += size;
    }
    const blobs = new Map<string, Buffer>();
    const lackOfSizes = sizes.lack ?? (isLost ? PARTIAL_CLONE : undefined);
    if (wanted.length === 0) return { value: blobs, lack: lackOfSizes };
    const { value: output, lack } = this.git(['cat-file', '--batch'], {
      input: wanted.map(([name]) => `${name}\n`).join(''),
    });
    let start = 0;
    for (const [name, size] of wanted) {
      const from = output.indexOf('\n', start) + 1;
      if (from === 0 || from + size > output.length) break;
      blobs.set(name, output.subarray(from, from + size));
      start = from + size + 1;
    }
    return { value: blobs, lack: lackOfSizes ?? lack };
  }

  /**
   * By word, a file that has it: of a commit, or else of the checkout with its untracked files.
   * The words hold only letters, digits, `_`, `-`, `.` and `/`. Any lack means that the search was not whole.
   */
  search(
    words: readonly string[],
    commit: string | undefined,
    leftOut: readonly string[],
  ): Answer<Map<string, string>> {
    const flags = ['-I', '-o', '-w', '-z', '--no-color', '--no-line-number', '--no-column', '--no-recurse-submodules'];
    const paths = leftOut.map((glob) => `:(exclude,icase)${glob}`);
    // `ops/deploy` would otherwise match at the start of `ops/deploy-web`, and hide it.
    const longestFirst = words.toSorted((a, b) => b.length - a.length);
    const grep = (syntax: string) =>
      this.git([
        'grep',
        syntax,
        ...flags,
        '-e',
        `(${longestFirst.join('|').replace(/[.*{}]/g, '\\$&')})${syntax === '-P' ? '\\b' : ''}`,
        commit ?? '--untracked',
        '--',
        ...paths,
      ]);
    // Perl's syntax is several times faster, and some builds of git lack it.
    const fast = grep('-P');
    const { value, lack } = fast.lack?.includes('Perl') ? grep('-E') : fast;
    const places = new Map<string, string>();
    for (const [, path = '', word = ''] of value.toString().matchAll(/([^\0]*)\0([\w./*{},-]+)\n/gy))
      if (!places.has(word)) places.set(word, path.slice(commit ? commit.length + 1 : 0));
    return { value: places, lack };
  }

  private lackBefore(commits: string[]): string | undefined {
    if (commits.length > MOST_COMMITS) return `only the last ${formatNumber(MOST_COMMITS)} commits were read`;
    const isShallow = this.git(['rev-parse', '--is-shallow-repository']).value.toString().trim() === 'true';
    return isShallow ? 'the clone is shallow (git fetch --unshallow gets the rest)' : undefined;
  }

  private diffTrees(steps: readonly Step[], flags: string[]): Answer<Change[]> {
    if (steps.length === 0) return { value: [] };
    const input = steps.map(({ before, after }) => `${after} ${before}\n`).join('');
    const { value, lack } = this.git(['diff-tree', '--stdin', '-r', ...RAW, ...flags], { input });
    // Git is stopped a little past the bound, and how far varies.
    return { value: parseChanges(value.subarray(0, MOST_BYTES), steps), lack };
  }

  private diffCheckout(step: Step, flags: string[]): Answer<Change[]> {
    const { value, lack } = this.git(['diff-index', ...RAW, ...flags, step.before, '--']);
    return { value: parseChanges(value, [step]), lack };
  }

  private git(args: string[], options?: GitOptions): Answer<Buffer> {
    try {
      const { status, stdout, complaint } = runGit(this.root, args, { ...options, mostBytes: MOST_BYTES });
      // A search that finds nothing exits with 1, and has no complaint.
      if (status === 0 || (args[0] === 'grep' && !complaint && status === 1)) return { value: stdout };
      if (status === null) return { value: stdout, lack: 'it is larger than ctxtare reads' };
      const isPartial = /promisor|lazy fetch|unable to read/.test(complaint);
      return { value: stdout, lack: isPartial ? PARTIAL_CLONE : `git ${args[0]} failed: ${complaint}` };
    } catch (error) {
      if (!(error instanceof GitUnavailable)) throw error;
      return { value: Buffer.alloc(0), lack: error.message };
    }
  }
}
