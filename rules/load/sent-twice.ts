import { HARNESSES } from '../../src/harnesses';
import type { Entry } from '../../src/harnesses/context';
import { groupBy } from '../../src/text/collections';
import { basename, dirname, join } from '../../src/workspace/paths';
import { does } from '../faults';
import type { Problem, Rule, Subject } from '../rule';
import { SOURCES, sourceOf } from '../sources';

/** A one-line import or heading is the same in many files without being worth a word. */
const SHORTEST_REPEAT = 80;
const STYLE = 'Wrap lines at 100 columns.\nName every constraint.\nNever edit the files in gen/ by hand.\n';

function routeOf({ via, path }: Entry): string {
  const importer = via?.at(-1)?.file.path;
  return importer ? `as ${path} imported by ${importer}` : `as ${path}`;
}

interface Repeat {
  first: Entry;
  repeat: Entry;
}

function bothRoutes({ first, repeat }: Repeat): string {
  return first.path === repeat.path && !first.via?.length && repeat.via?.length
    ? `${first.path} loads by itself, and again through this import`
    : `once ${routeOf(first)} and once ${routeOf(repeat)}`;
}

function depthOf({ via }: Entry): number {
  return via?.length ?? 0;
}

/** The files that lead to an entry, itself included, down to a depth. */
function chainOf(entry: Entry, depth = depthOf(entry)): string {
  const files = [...(entry.via ?? []).map(({ file }) => file.path), entry.path];
  return files.slice(0, depth + 1).join('\n');
}

function findRepeats({ context }: Subject): Repeat[] {
  const texts = context.entries.filter(
    (entry) =>
      entry.class === 'resident' && entry.ranges && !entry.installed && entry.text.trim().length >= SHORTEST_REPEAT,
  );
  // The copy to give up is the imported or private one.
  const rank = (entry: Entry) => (entry.via?.length ? 1 + depthOf(entry) : Number(/^~|\.local\./.test(entry.path)));
  return [...groupBy(texts, ({ text }) => text.trim().replace(/\s+/g, ' ')).values()].flatMap((group) => {
    const [first, ...repeats] = group.toSorted((a, b) => rank(a) - rank(b)) as [Entry, ...Entry[]];
    return repeats.map((repeat) => ({ first, repeat }));
  });
}

/** An import of a file that loads anyway may be another agent's only way to it. */
function adviceFor({ harness }: Subject, { first, repeat }: Repeat): string {
  const importer = repeat.via?.at(-1);
  if (!importer || first.file !== repeat.file) {
    return 'Keep one of the two. If another agent needs both names, make one a link to the other in the same folder.';
  }
  const { file, range } = importer;
  const name = basename(file.path);
  const owner = HARNESSES.find(({ places }) => places.expandsImports && places.instructions[0] === name);
  const isRuleOfOwner = owner?.claims(first.path) === 'rule' && !first.file?.frontMatter;
  if (!owner || owner === harness || first.via || isRuleOfOwner)
    return `Remove this import: ${first.path} is sent without it.`;
  if (file.text.trim() === file.slice(range).trim() && dirname(file.path) === dirname(first.path)) {
    return `Make ${file.path} a link to ${basename(first.path)}: ${owner.label} still gets the text, and ${harness.label} sends it once.`;
  }
  const aside = join(dirname(owner.skills?.folders[0] ?? '.'), name);
  return owner.claims(aside) && !harness.claims(aside)
    ? `Move ${file.path} to ${join(dirname(file.path), aside)}, which ${owner.label} reads and ${harness.label} does not, and start its imports with ../.`
    : `Move the rest of ${file.path} into ${first.path}, and make it a link to that file.`;
}

/** The import may be there for another agent, which gets the file in no other way. The owner then weighs the two. */
function isNeededByOther({ agents, harness }: Subject, repeat: Entry): boolean {
  return agents.some(({ harness: other, context }) => {
    const routes = context.entries.filter((entry) => entry.class === 'resident' && entry.file === repeat.file);
    return (
      other !== harness &&
      routes.length === 1 &&
      !!repeat.via &&
      routes[0]?.via?.at(-1)?.file === repeat.via.at(-1)?.file
    );
  });
}

export const sentTwice: Rule = {
  name: 'load/sent-twice',
  summary: 'A whole file that is sent more than once',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.claudeCosts,
  why: 'Agents differ in what they recognise as a repeat. A copy, a link or an import of a file that loads anyway is paid for twice in every request.',
  limits: 'Another agent may need the second route, so no patch removes it.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': STYLE, '.claude/rules/style.md': STYLE },
      at: '.claude/rules/style.md:1-3',
      good: { 'CLAUDE.md': STYLE, '.claude/rules/style.md': { link: '../../CLAUDE.md' } },
    },
    {
      bad: { 'AGENTS.md': STYLE, 'api/AGENTS.md': { link: '../AGENTS.md' } },
      cwd: 'api',
      at: 'api/AGENTS.md:1',
      good: { 'AGENTS.md': STYLE, 'api/AGENTS.md': 'Version each route.\n' },
    },
    {
      bad: { 'AGENTS.md': STYLE, 'CLAUDE.md': '@AGENTS.md\n' },
      harnesses: ['claude', 'copilot'],
      at: 'CLAUDE.md:1',
      good: { 'AGENTS.md': STYLE, 'CLAUDE.md': { link: 'AGENTS.md' } },
    },
  ],
  check(subject) {
    const repeats = findRepeats(subject);
    // What a repeated file imports comes twice for that one reason.
    const chains = new Set(repeats.map(({ repeat }) => chainOf(repeat)));
    const causeOf = (repeat: Entry) =>
      (repeat.via ?? []).map((_, depth) => chainOf(repeat, depth)).find((chain) => chains.has(chain)) ??
      chainOf(repeat);
    return [...groupBy(repeats, ({ repeat }) => causeOf(repeat)).values()].map((group): Problem => {
      const [{ first, repeat }] = group.toSorted((a, b) => depthOf(a.repeat) - depthOf(b.repeat)) as [Repeat];
      const importer = repeat.via?.at(-1);
      const own = repeat.file?.path === repeat.path ? repeat.file : undefined;
      return {
        at: importer?.file ?? own ?? repeat.path,
        range: importer?.range ?? own?.whole,
        message: (agents) => `${does(agents, 'send')} this text twice: ${bothRoutes({ first, repeat })}`,
        help: adviceFor(subject, { first, repeat }),
        affected: group.map((item) => item.repeat.text).join(''),
        key: first.path,
        // No documentation says whether a repeat is left out.
        severity: subject.harness.evidence === 'documented' || isNeededByOther(subject, repeat) ? 'info' : undefined,
        source: sourceOf(subject.harness),
      };
    });
  },
};
