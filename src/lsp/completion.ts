import { type CompletionItem, CompletionItemKind, type Position } from 'vscode-languageserver';
import { harnessNamed } from '../audit/run/select-agents';
import { describeAgentFile } from '../audit/run/unread-files';
import { HARNESSES } from '../harnesses';
import type { EntryKind } from '../harnesses/context';
import type { Harness } from '../harnesses/harness';
import { type Shape, valuesOf } from '../harnesses/shapes/shape';
import { formOf } from '../harnesses/shapes/wording';
import { groupBy } from '../text/collections';
import { listOf } from '../text/words';
import type { FileView } from './file-view';
import { verdictsOn } from './load-status';

/** Indent, list marker, and a key with its colon. */
const LINE = /^( *)(- +)?(?:["']?([\w.-]+)["']? *:(?: +|$))?/;

/** What is being typed: the keys above it, and the part of the word so far. */
interface Spot {
  path: string[];
  wants: 'key' | 'value';
  /** The keys that stand beside it already. */
  siblings: string[];
  word: string;
}

/** Goes by indents and not by a parser, since the text is half typed and may lack its closing fence. */
function spotAt(text: string, { line, character }: Position): Spot | undefined {
  const all = text.replace(/^\ufeff/, '').split(/\r?\n/);
  const closing = all.findIndex((own, index) => index > 0 && own.trimEnd() === '---');
  if (all[0]?.trimEnd() !== '---' || line === 0 || (closing !== -1 && line >= closing)) return undefined;
  const typed = (all[line] ?? '').slice(0, character);
  const parse = (own: string) => {
    const [whole = '', indent = '', marker = '', key] = LINE.exec(own) ?? [];
    return { depth: indent.length + marker.length, isItem: marker !== '', key, rest: own.slice(whole.length) };
  };
  const current = parse(typed);
  const path: string[] = [];
  let top = 1;
  for (let above = line - 1, { depth } = current; above > 0 && depth > 0; above--) {
    const own = parse(all[above] ?? '');
    if (own.key === undefined || own.depth >= depth) continue;
    if (path.length === 0) top = above + 1;
    path.unshift(own.key);
    depth = own.depth;
  }
  const word = /[\w.-]*$/.exec(current.rest)?.[0] ?? '';
  if (current.key !== undefined)
    return typed.endsWith(':') ? undefined : { path: [...path, current.key], wants: 'value', siblings: [], word };
  if (word !== current.rest) return undefined;
  const below = all.slice(top, closing === -1 ? undefined : closing).map(parse);
  const end = below.findIndex(({ key, depth }) => key !== undefined && depth < current.depth);
  const siblings = below
    .slice(0, end === -1 ? undefined : end)
    .flatMap(({ key, depth }, index) => (key && depth === current.depth && top + index !== line ? key : []));
  return { path, wants: current.isItem ? 'value' : 'key', siblings, word };
}

/** A shape, and those that it may take the form of or list. */
function formsOf(shape: Shape): Shape[] {
  if (shape.type === 'either') return shape.options.flatMap(formsOf);
  if (shape.type === 'tagged') return Object.values(shape.variants);
  return shape.type === 'list' ? formsOf(shape.items) : [shape];
}

function keysOf(shape: Shape): [string, Shape][] {
  return formsOf(shape).flatMap((form) => (form.type === 'object' ? Object.entries(form.keys) : []));
}

function shapesAt(shape: Shape, [key, ...rest]: string[]): Shape[] {
  if (key === undefined) return [shape];
  return formsOf(shape).flatMap((form) => {
    const inner = form.type === 'object' ? (Object.hasOwn(form.keys, key) ? form.keys[key] : form.rest) : undefined;
    return inner ? shapesAt(inner, rest) : [];
  });
}

/** The agents that read this file, those in use if there are any, each with the kind of file that it is to them. */
function readersOf(view: FileView): { harness: Harness; kind: EntryKind }[] {
  const { open } = view;
  const loading = verdictsOn(view, open.path)
    .filter(({ inUse, plugin }) => inUse || plugin)
    .flatMap(({ harness, parts }) => parts.map(({ kind }) => ({ harness: harnessNamed(harness), kind })))
    .filter(({ harness, kind }) => harness.frontMatter?.(kind));
  const described = describeAgentFile(open.path);
  if (loading.length > 0 || !described) return loading;
  const { readers, kind } = described;
  return (readers.length > 0 ? readers : HARNESSES).map((harness) => ({ harness, kind }));
}

/** The keys or values of front matter that fit at a position, from the agents' shape tables. */
export function completionsAt(view: FileView, text: string, position: Position): CompletionItem[] {
  const spot = spotAt(text, position);
  if (!spot) return [];
  const offered = readersOf(view).flatMap(({ harness, kind }) => {
    const header = harness.frontMatter?.(kind);
    return (header ? shapesAt(header, spot.path) : []).flatMap((shape) =>
      spot.wants === 'key'
        ? keysOf(shape).map(([label, own]) => ({ label, shape: own, agent: harness.label }))
        : valuesOf(shape).map((label) => ({ label, shape, agent: harness.label })),
    );
  });
  const range = { start: { ...position, character: position.character - spot.word.length }, end: position };
  const hasColon = /^[\w.-]* *:/.test(text.split('\n')[position.line]?.slice(position.character) ?? '');
  return [...groupBy(offered, ({ label }) => label)]
    .filter(([label]) => !spot.siblings.includes(label))
    .map(([label, same]) => {
      const { shape } = same.find((own) => own.shape.about) ?? (same[0] as (typeof same)[number]);
      const isKey = spot.wants === 'key';
      const form = isKey && shape.type !== 'any' ? `Takes ${formOf(shape)}.` : [];
      return {
        label,
        kind: isKey ? CompletionItemKind.Property : CompletionItemKind.EnumMember,
        detail: listOf([...new Set(same.map(({ agent }) => agent))]),
        documentation: [shape.about ? `${shape.about}.` : [], form].flat().join(' ') || undefined,
        textEdit: { range, newText: isKey && !hasColon ? `${label}: ` : label },
      };
    });
}
