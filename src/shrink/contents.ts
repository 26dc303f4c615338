import { codeSpans } from '../markdown/inline';
import { citedPaths } from '../project/cited/paths';
import { IMPERATIVE, OBLIGATION, PROHIBITION } from '../prose/wording';
import { maskSecrets } from '../text/secrets';
import { SourceFile } from '../workspace/source-file';

/** What a text holds that a reader could not guess again. */
export interface Contents {
  commands: string[];
  paths: string[];
  names: string[];
  obligations: string[];
}

const SHELL = /^(?:|(?:ba|z|fi)?sh|shell|console|terminal|powershell|pwsh|cmd|bat)$/i;
const COMMAND = /^(?:[A-Z_]+=\S* )*[a-z.][\w./-]* +[^\s=(:{#]/;
const IDENTIFIER =
  /(?<![\w./\\-])(?:[A-Za-z]*[a-z][A-Z]\w+|[A-Za-z][A-Za-z\d]*_\w+|--[a-z][\w-]+|https?:\/\/[^\s)>]*[\w/])/g;
const PROPER_NAME = /(?<=[\p{Ll},] )\p{Lu}[\p{L}\d]{2,}(?![\p{L}\w]|[./-]\w)/gu;
const SENTENCE_END = /(?<=(?<!\b(?:e\.g|i\.e|etc|vs))[.!?][*_]{0,2})\s+(?![\s\p{Ll}])|(?<=[。！？])|\n(?=\**\p{Lu})/u;
/** A reworded obligation counts as kept when this share of its words is. */
const KEPT_SHARE = 0.7;
const FILLER =
  /^(?:the|and|you|are|for|that|this|with|always|never|must|should|not|don|make|sure|ensure|please|important)$/;

const distinct = (items: readonly string[]) => [...new Set(items)];
const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

/** The sentences of a paragraph, each on one line. */
export function sentencesIn(content: string): string[] {
  return content.split(SENTENCE_END).map(oneLine);
}

function demands(sentence: string): boolean {
  return PROHIBITION.test(sentence) || OBLIGATION.test(sentence) || IMPERATIVE.test(sentence);
}

export function contentsOf(text: string): Contents {
  const file = new SourceFile('', '', Buffer.from(`\n${maskSecrets(text)}`));
  const { allBlocks } = file.markdown;
  const prose = allBlocks.filter(({ type }) => type === 'paragraph' || type === 'row');
  const code = allBlocks.filter(({ type }) => type === 'code');
  const spans = prose.flatMap((block) => codeSpans(file.text, block)).map(({ inner }) => oneLine(file.slice(inner)));
  const shellLines = code
    .filter(({ info = '' }) => SHELL.test(info))
    .flatMap(({ content }) => content.split('\n'))
    .map((line) => oneLine(line.replace(/^\s*\$ |\s#.*/g, '')));
  const commands = [...spans, ...shellLines].filter((line) => COMMAND.test(line));
  const paths = citedPaths(file).map((cited) => file.slice(cited));
  const plain = prose.map(({ content }) => content.replace(/`[^`]*`/g, '`')).join('\n');
  const terms = [...spans, ...(plain.match(IDENTIFIER) ?? []), ...(plain.match(PROPER_NAME) ?? [])];
  const inCode = code.flatMap(({ content }) => content.match(IDENTIFIER) ?? []);
  const isListed = (name: string) => paths.includes(name) || commands.some((command) => command.includes(name));
  const comments = code.flatMap(({ content }) => content.match(/(?<=(?:^|\s)(?:#|\/\/) ).+/gm) ?? []);
  const sentences = prose.flatMap(({ content }) => sentencesIn(content));
  return {
    commands: distinct(commands),
    paths: distinct(paths),
    names: distinct([...terms, ...inCode]).filter((name) => name !== '' && !isListed(name) && !demands(name)),
    obligations: distinct([...sentences.filter(demands), ...comments.filter((line) => PROHIBITION.test(line))]),
  };
}

/** Scripts without spaces are compared by character, and other words by their first letters. */
function stemsOf(sentence: string): string[] {
  const words = sentence.toLowerCase().match(/[\u3040-\ud7ff]|[^\P{L}\u3040-\ud7ff]{3,}|\d+/gu) ?? [];
  return words.filter((word) => !FILLER.test(word)).map((word) => word.replace(/s$/, '').slice(0, 5));
}

function restates(now: string, old: string): boolean {
  if (PROHIBITION.test(now) !== PROHIBITION.test(old)) return false;
  const [had, has] = [stemsOf(old), new Set(stemsOf(now))];
  const missing = had.filter((stem) => !has.has(stem));
  return had.length > 0 && missing.length <= had.length * (1 - KEPT_SHARE) && !missing.some((stem) => /^\d/.test(stem));
}

/** What an old text has and a new one lacks. */
export function lostBetween(old: string, now: string): Contents {
  const [had, has] = [contentsOf(old), contentsOf(now)];
  const text = oneLine(maskSecrets(now));
  const isLost = (item: string) =>
    !new RegExp(`(?<![\\w-])${item.replace(/[^\w\s]/g, '\\$&')}(?![\\w-]|[:./]\\w)`).test(text);
  return {
    commands: had.commands.filter(isLost),
    paths: had.paths.filter(isLost),
    names: had.names.filter(isLost),
    obligations: had.obligations.filter(
      (own) => !text.includes(own) && !has.obligations.some((other) => restates(other, own)),
    ),
  };
}
