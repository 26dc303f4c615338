import type { Example, Rule, Tree } from '../../rules/rule';
import { listOf, shorten } from '../text/words';

const MOST_FILES = 3;
const MOST_LINES = 14;

function showContent(content: Tree[string]): string[] {
  if (content instanceof Uint8Array) return ['(bytes that are not UTF-8)'];
  if (typeof content !== 'string') return [`(a link to ${content.link})`];
  const lines = content
    .replace(/^\ufeff/, '(byte-order mark)')
    .trimEnd()
    .split('\n');
  const shown =
    lines.length > MOST_LINES ? [...lines.slice(0, 2), `(${lines.length - 4} more lines)`, ...lines.slice(-2)] : lines;
  return content === '' ? [] : shown.map((line) => (line.length > 110 ? shorten(line, 110) : line));
}

function showTree(tree: Tree, unlike: Tree = {}): string[] {
  const changed = Object.entries(tree).filter(
    ([name, content]) => JSON.stringify(content) !== JSON.stringify(unlike[name]),
  );
  const files = changed.length > 0 ? changed : Object.entries(tree).slice(0, 1);
  const lines = files
    .slice(0, MOST_FILES)
    .flatMap(([name, content]) => [`${name}`, ...showContent(content).map((line) => `    ${line}`.trimEnd())]);
  const more = files.length > MOST_FILES ? [`(${files.length - MOST_FILES} more files)`] : [];
  const gone = Object.keys(unlike).filter((name) => !(name in tree));
  return [
    ...lines,
    ...more,
    ...(gone.length > 0 ? [`(without ${gone.length === 1 ? gone[0] : `${gone.length} of the files`})`] : []),
  ];
}

function showExample({ bad, good, at, before }: Example): string[] {
  return [
    ...(before ? ['An earlier commit had:', '', '````text', ...showTree(before, bad), '````', ''] : []),
    `Reported at \`${at}\`:`,
    '',
    '````text',
    ...showTree(bad),
    '````',
    '',
    'Not reported:',
    '',
    '````text',
    ...showTree(good, bad),
    '````',
  ];
}

export function defaultLevel({ optIn, severity }: Rule): string {
  return optIn ? 'off' : severity;
}

/** A rule in Markdown, for `--explain` and RULES.md. */
export function renderRule(rule: Rule): string {
  const aliases = rule.aliases ? ` Also known as ${rule.aliases.join(', ')}.` : '';
  const replaced = rule.formerNames ? ` It replaces ${listOf(rule.formerNames)}, whose names still work.` : '';
  return [
    `## ${rule.name}`,
    '',
    `${rule.summary}. Default: ${defaultLevel(rule)}. Evidence: ${rule.evidence}.${aliases}${replaced}`,
    '',
    rule.why,
    '',
    `What it does not establish: ${rule.limits}`,
    '',
    ...showExample(rule.examples()[0]),
    '',
    `Source: [${rule.source.title}](${rule.source.url})`,
  ].join('\n');
}
