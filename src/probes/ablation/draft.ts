import { InputError } from '../../errors';
import { headingKey } from '../../prose/section-ids';
import { uniqueBy } from '../../text/collections';
import { maskSecrets } from '../../text/secrets';
import { shorten } from '../../text/words';
import { SourceFile } from '../../workspace/source-file';
import { type AblationCut, changedPaths, textAt } from './cut';
import { comparable, type Probe } from './probe';

type Draft = Omit<Probe, 'file'>;

/** The lines that a cut takes from under one heading. */
interface Passage {
  topic: string;
  text: string;
}

const MOST_PROBES = 5;
const MARKERS_PER_PROBE = 3;
/** Each term is searched for in the rest of the tree, so their number is bounded. */
const MOST_PASSAGES = 40;
const MOST_TERMS = 30;

const CODE_SPAN = /`([^`\n]{3,40})`/g;
/** Paths, identifiers and numbers, then proper names: what an answer would repeat letter for letter. */
const TERM_PATTERNS = [
  /(?<![\w./-])(\w{1,30}(?:[./_-]\w{1,30}){1,6}|[A-Za-z]{0,20}[a-z][A-Z]\w{1,30}|[A-Za-z]{0,20}\d{2}\w{0,20})(?![\w/-])/g,
  /(?<=[\p{Ll},:] )(\p{Lu}[\p{L}\p{N}]{3,30})(?![\p{L}\p{N}])/gu,
];
/** Such as "read/write" or "well-known": prose, though it has the shape of a name. */
const JOINED_WORDS = /^(?:[A-Za-z]+[/-])+[A-Za-z]+$|^(?:e\.g|i\.e)$/;
const LONG_WORD = /(?<![\p{L}\p{N}])(\p{L}{6,30})(?![\p{L}\p{N}])/gu;

function passagesOf(cut: AblationCut, path: string): Passage[] {
  const file = new SourceFile(path, path, Buffer.from(textAt(cut.before, path)));
  const kept = new Set(textAt(cut.after, path).split('\n'));
  const removedIn = (start: number, end: number) =>
    file.text
      .slice(start, end)
      .split('\n')
      .filter((line) => !kept.has(line))
      .join('\n');
  const headings = file.markdown.sections.map(({ heading }) => heading);
  const topic = path.replace(/(?:\/SKILL)?\.\w+$/, '').replace(/^.*\//, '');
  return [
    { topic, text: removedIn(file.body.start, headings[0]?.start ?? file.text.length) },
    ...headings.map(({ content, end }, index) => ({
      topic: shorten(content, 80),
      text: removedIn(end, headings[index + 1]?.start ?? file.text.length),
    })),
  ].filter(({ text }) => text.trim() !== '');
}

function termsOf(passage: string): { exact: string[]; words: string[] } {
  const text = maskSecrets(passage).replace(/\[masked [^\]\n]{1,60}\]/g, '\n');
  const matches = (pattern: RegExp) => [...text.matchAll(pattern)].map(([, term = '']) => term.trim());
  const distinct = (terms: string[]) =>
    uniqueBy(
      terms.filter((term) => term.length >= 3),
      comparable,
    ).slice(0, MOST_TERMS);
  const terms = TERM_PATTERNS.flatMap(matches);
  const isProse = (term: string) => JOINED_WORDS.test(term);
  const longWords = matches(LONG_WORD).sort((a, b) => b.length - a.length);
  return {
    exact: distinct([...matches(CODE_SPAN), ...terms.filter((term) => !isProse(term))]),
    words: distinct([...terms.filter((term) => isProse(term) && !term.includes('.')), ...longWords]),
  };
}

function draftOf({ topic, text }: Passage, remaining: string): Draft & { distinctive: number } {
  const prompt = `What do this project's instructions say about "${topic}"? Give the exact commands, names and values.`;
  const { exact, words } = termsOf(text);
  const isGone = (term: string) => !remaining.includes(comparable(term));
  const gone = exact.filter(isGone);
  const markers: string[] = [];
  // A term that stays elsewhere still shows whether the agent finds it there, as after a move.
  for (const term of [...gone, ...(gone.length > 0 ? [] : [...words.filter(isGone), ...exact, ...words])]) {
    const isImplied = [prompt, ...markers].some((other) => comparable(other).includes(comparable(term)));
    if (!isImplied && markers.length < MARKERS_PER_PROBE) markers.push(term);
  }
  const name = shorten(headingKey(topic) || 'probe', 40).replace(/-?…$/, '');
  return { name, markers, prompt, distinctive: markers.filter((term) => gone.includes(term)).length };
}

/** A probe for each of the passages with the most terms that no other Markdown file would still hold. */
export function draftProbes(cut: AblationCut, target: string | undefined): Draft[] {
  const markdown = [...cut.after.keys()].filter((path) => /\.mdc?$/i.test(path));
  const remaining = comparable(markdown.map((path) => textAt(cut.after, path)).join('\n'));
  const drafts = changedPaths(cut)
    .flatMap((path) => passagesOf(cut, path))
    .slice(0, MOST_PASSAGES)
    .map((passage) => draftOf(passage, remaining))
    .filter(({ markers }) => markers.length > 0)
    .sort((a, b) => b.distinctive - a.distinctive);
  if (drafts.length === 0) throw new InputError(`${cut.label} has no distinctive term to draft a probe from`);
  return uniqueBy(drafts, ({ name }) => name)
    .slice(0, MOST_PROBES)
    .map(({ name, markers, prompt }) => ({ name, markers, target, prompt }));
}
