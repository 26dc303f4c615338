import { type Document, documentsOf, isProse, isSent } from '../../src/harnesses/documents';
import { cached } from '../../src/text/collections';
import { clipRanges, mergeRanges, type Range } from '../../src/text/ranges';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Fact, Subject } from '../rule';
import { copiesIn, referencesIn, sourcePath } from './declared';
import { type Identifier, identifiersIn } from './identifiers';

export interface FactCopy extends Range {
  fact: Fact;
}

export type Occurrence = FactCopy | Identifier;

type Reader = Pick<Subject, 'workspace' | 'context' | 'options'>;

const NO_FACTS: Fact[] = [];
const scanned = () => new WeakMap<SourceFile, WeakMap<Fact[], Occurrence[]>>();

/** Of ranges that overlap, the first and longest. */
function disjoint<Item extends Range>(items: Item[]): Item[] {
  const kept: Item[] = [];
  for (const item of items.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (item.start >= (kept.at(-1)?.end ?? 0)) kept.push(item);
  }
  return kept;
}

function outside<Item extends Range>(items: Item[], ranges: Range[]): Item[] {
  const taken = mergeRanges(ranges);
  return items.filter((item) => clipRanges(taken, item).length === 0);
}

function scan({ text, path, real }: SourceFile, facts: Fact[], { workspace }: Reader): Occurrence[] {
  const all = facts.flatMap((fact) => copiesIn(text, fact, path).map((range) => ({ ...range, fact })));
  // A value may be part of the reference itself, as in deploy/shop-prod.json.
  const references = facts.flatMap((fact) => referencesIn(text, fact));
  const keptHere = new Set(facts.filter((fact) => sourcePath(workspace, fact) === real));
  const copies = outside(all, references).filter(({ fact }) => !keptHere.has(fact));
  return [...disjoint(copies), ...outside(disjoint(identifiersIn(text)), [...all, ...references])];
}

/** The instructions and memory in which a fact does not belong. */
export function factDocuments(reader: Pick<Subject, 'context'>): Document[] {
  return documentsOf(reader, ['instructions', 'import', 'rule', 'memory', 'memory-topic']).filter(isProse);
}

/** The declared facts and other identifiers in the part of a document that the agent gets. */
export function occurrencesIn(document: Document, reader: Reader): Occurrence[] {
  const { file } = document;
  const facts = reader.options.facts ?? NO_FACTS;
  const known = cached(reader.workspace.memo(scanned), file, () => new WeakMap());
  return cached(known, facts, () => scan(file, facts, reader)).filter(
    (occurrence) => occurrence.start >= file.body.start && isSent(document, occurrence),
  );
}
