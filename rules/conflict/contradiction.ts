import { type Document, documentsOf, isProse, isSent } from '../../src/harnesses/documents';
import { areOpposed } from '../../src/prose/statements/choices';
import type { Sentence } from '../../src/prose/statements/sentences';
import { type Stance, stancesOf } from '../../src/prose/statements/stances';
import { anyCase } from '../../src/text/any-case';
import { cached } from '../../src/text/collections';
import { maskSecrets } from '../../src/text/secrets';
import { shorten } from '../../src/text/words';
import { dirname, isInside } from '../../src/workspace/paths';
import type { Problem, Rule } from '../rule';
import { SOURCES } from '../sources';

interface Placed extends Stance {
  document: Document;
}

/** Each side of a subject remembers this many places, which bounds the work per sentence. */
const PLACES_PER_SIDE = 8;

/** Words of headings that sort rules by topic. Any other word may name a part of the project or an occasion. */
const TOPIC_WORD =
  /^(?:an?|the|and|of|to|for|in|this|our|project|repo|repository|general|global|core|key|main|basic|common|other|more|misc|miscellaneous|additional|extra|important|critical|hard|golden|strict|team|personal|my|agents?|claude|md|ai|rules?|guidelines?|guidance|guide|instructions?|conventions?|standards?|practices?|best|principles?|preferences?|polic(?:y|ies)|requirements?|constraints?|boundaries|notes?|reminders?|tips?|gotchas|pitfalls|overview|summary|code|coding|style|styles|formatting|format|lint|linting|indentation|naming|quality|workflows?|process|development|dev|setup|getting|started|tools?|tooling|stack|tech|commands?|build|building|packages?|managers?|management|dependenc(?:y|ies)|installation|environment|git|version|control|commits?|committing|branch(?:es|ing)?|pull|requests?|prs?|contributing|security|safety|always|never|do|dos|don|donts?|t|ts|s|not|must|avoid|what|things|follow|these|you|\d+)$/;
const OVERRIDE = anyCase(
  /\b(?:overrid\w+|takes? precedence|supersedes?|exception|unlike|in this (?:folder|directory|package|module))\b/,
);

function narrowingWords({ setting }: Sentence, subject: string): string {
  const words =
    setting
      .join(' ')
      .toLowerCase()
      .match(/[a-z\d\u00c0-\u1fff\u3040-\ud7ff]+/g) ?? [];
  // A heading that only repeats the sentence's own subject narrows nothing.
  const narrowing = words.filter(
    (word) => !TOPIC_WORD.test(word) && !(word.length > 3 && subject.includes(word.slice(0, 4))),
  );
  return [...new Set(narrowing)].sort().join(' ');
}

/** A folder's own file, or a scoped rule, holds for its own files. */
function reachOf({ kind, scope, class: loadClass, file, via }: Document): string {
  if (loadClass === 'resident') return '';
  return scope
    ? `${scope.folder}\n${scope.globs.toSorted().join()}`
    : kind === 'rule'
      ? file.real
      : dirname((via?.[0]?.file ?? file).real);
}

/** How much two opposed orders matter; undefined when they hold for different things. */
function weigh(earlier: Placed, later: Placed, root: string): 'plain' | 'maybe-exception' | undefined {
  const [a, b] = [earlier, later].map(({ sentence, subject }) => narrowingWords(sentence, subject));
  if (
    earlier.sentence === later.sentence ||
    OVERRIDE.test(later.document.file.slice(later.sentence.block).slice(0, 1000))
  )
    return undefined;
  const isAbsolute = [earlier, later].every(({ sentence }) => /\b(?:always|never)\b/i.test(sentence.text));
  if (a !== b && !(isAbsolute && (a === '' || b === ''))) return undefined;
  const [outer, inner] = [reachOf(earlier.document), reachOf(later.document)];

  // A narrower file, or a project's against the user's own, is how an exception is meant to be made.
  const [first, second] = [earlier, later].map(({ document }) => isInside(root, document.file.real));
  return outer === inner && a === b && first === second ? 'plain' : 'maybe-exception';
}

function problemOf(earlier: Placed, later: Placed, clash: 'plain' | 'maybe-exception'): Problem {
  const { file } = earlier.document;
  const place = `${file.path}:${file.lines.lineAt(earlier.sentence.start)}`;
  const { start, end } = later.sentence;
  return {
    at: later.document.file,
    range: { start, end },
    message: `This contradicts ${place}, "${shorten(maskSecrets(earlier.sentence.text), 80)}"`,
    help:
      clash === 'plain'
        ? 'Keep one of the two, or say when each applies.'
        : 'Both can be in context together. If this is an exception, say that it overrides the other.',
  };
}

export const contradiction: Rule = {
  name: 'conflict/contradiction',
  summary: 'Two opposed instructions can be in context together',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.configurationSmells,
  why: 'The agent cannot follow both, and nothing tells it which one you meant.',
  limits:
    'It reads English, and finds one order given and forbidden in like words, or two picks from a known set such as package managers. No study shows that a contradiction lowers compliance with other instructions.',
  aliases: ['CFL-CONTRADICTION'],
  examples: () => [
    {
      bad: { 'CLAUDE.md': '- Always squash commits before merging.\n- Never squash commits before merging.\n' },
      at: 'CLAUDE.md:2',
      good: { 'CLAUDE.md': '- Always squash commits before merging.\n- Never squash release commits.\n' },
    },
    {
      bad: { 'CLAUDE.md': 'Use pnpm.\n', '.claude/rules/tools.md': 'Use yarn to install dependencies.\n' },
      at: '.claude/rules/tools.md:1',
      good: { 'CLAUDE.md': 'Use pnpm.\n', '.claude/rules/tools.md': 'Never use yarn to install dependencies.\n' },
    },
  ],
  *check(subject) {
    const index = new Map<string, Map<string, Placed[]>>();
    const reported = new Set<Sentence>();
    for (const document of documentsOf(subject).filter(isProse)) {
      const reach = reachOf(document);
      for (const stance of stancesOf(document.file)) {
        if (!isSent(document, stance.sentence)) continue;
        const placed = { ...stance, document };
        const sidesIn = (within: string) => cached(index, `${within}\n${stance.subject}`, () => new Map());
        const opposed = [...new Set([reach, ''])]
          .flatMap((within) => [...sidesIn(within)])
          .flatMap(([side, places]) => (areOpposed(side, stance.side) ? places : []))
          .flatMap((earlier) => {
            const clash = weigh(earlier, placed, subject.workspace.root);
            return clash ? { earlier, clash } : [];
          });
        const plainest = opposed.find(({ clash }) => clash === 'plain') ?? opposed[0];
        if (plainest && !reported.has(stance.sentence)) {
          reported.add(stance.sentence);
          yield problemOf(plainest.earlier, placed, plainest.clash);
        }
        const places = cached(sidesIn(reach), stance.side, (): Placed[] => []);
        if (places.length < PLACES_PER_SIDE) places.push(placed);
      }
    }
  },
};
