import type { Entry } from '../../src/harnesses/context';
import { groupBy } from '../../src/text/collections';
import type { Problem, Rule } from '../rule';
import { SOURCES, sourceOf } from '../sources';

/** A one-line import or heading is the same in many files without being worth a word. */
const SHORTEST_REPEAT = 80;
const STYLE = 'Wrap lines at 100 columns.\nName every constraint.\nNever edit the files in gen/ by hand.\n';

function routeOf({ via, path }: Entry): string {
  const importer = via?.at(-1)?.file.path;
  return importer ? `as ${path} imported by ${importer}` : `as ${path}`;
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
  ],
  check({ harness, context }) {
    const texts = context.entries.filter(
      (entry) =>
        entry.class === 'resident' && entry.ranges && !entry.installed && entry.text.trim().length >= SHORTEST_REPEAT,
    );
    return [...groupBy(texts, ({ text }) => text.trim().replace(/\s+/g, ' ')).values()].flatMap((group) => {
      // The copy to give up is the imported or private one.
      const rank = ({ via, path }: Entry) => (via?.length ? 2 : Number(/^~|\.local\./.test(path)));
      const [first, ...repeats] = group.toSorted((a, b) => rank(a) - rank(b)) as [Entry, ...Entry[]];
      return repeats.map((repeat): Problem => {
        const importer = repeat.via?.at(-1);
        const own = repeat.file?.path === repeat.path ? repeat.file : undefined;
        return {
          at: importer?.file ?? own ?? repeat.path,
          range: importer?.range ?? own?.whole,
          message: (agents) =>
            `Sent twice by ${agents}: the same text goes out ${routeOf(first)} and ${routeOf(repeat)}`,
          help: 'Keep one of the two. If another agent needs both names, make one a link to the other in the same folder.',
          affected: repeat.text,
          key: first.path,
          source: sourceOf(harness),
        };
      });
    });
  },
};
