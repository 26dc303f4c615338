import { type Document, documentsOf, isProse } from '../../harnesses/documents';
import { links } from '../../markdown/inline';
import { basename, childOf, dirname } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Measurement } from '../run/measure';

export interface StaleMemory {
  kind: 'orphaned topic' | 'dead index line' | 'already in the repository';
  path: string;
  line: number;
}

/** A shorter line recurs by chance. */
const SHORTEST_STATEMENT = 30;

function statementsOf({ text, body, lines }: SourceFile): { statement: string; line: number }[] {
  const first = lines.lineAt(body.start);
  return text
    .slice(body.start)
    .split('\n')
    .map((line, index) => ({ statement: wordingOf(line), line: first + index }))
    .filter(({ statement }) => statement.length >= SHORTEST_STATEMENT && !statement.startsWith('#'));
}

function wordingOf(line: string): string {
  const words = line.toLowerCase().match(/[^\s*_`.]+/g) ?? [];
  return words.join(' ').replace(/^(?:[-+]|\d+\)?) /, '');
}

/** What the links of an index lead to, but for web pages and its own headings. */
function linkTargets({ file }: Document): { target: string; line: number }[] {
  return file.markdown.allBlocks
    .filter(({ type }) => type === 'paragraph' || type === 'row' || type === 'heading')
    .flatMap((block) => links(file.text, block))
    .map(({ inner }) => ({
      target: file.slice(inner).replace(/#.*/, '').replaceAll('%20', ' '),
      line: file.lines.lineAt(inner.start),
    }))
    .filter(({ target }) => target !== '' && !/^[a-z][a-z\d+.-]+:/i.test(target));
}

function heldByRepository(agent: Measurement): Set<string> {
  const { workspace } = agent;
  const readmes = workspace
    .list(workspace.root)
    .filter(({ name }) => /^(?:readme|contributing)(?:\.\w+)?$/i.test(name))
    .flatMap(({ name }) => workspace.on(workspace.fileSystem).read(childOf(workspace.root, name)) ?? []);
  const instructions = documentsOf(agent, ['instructions', 'import', 'rule'])
    .filter((document) => isProse(document) && !document.path.startsWith('~/'))
    .map(({ file }) => file);
  return new Set([...readmes, ...instructions].flatMap(statementsOf).map(({ statement }) => statement));
}

/** What in an agent's memory leads nowhere, is reached from nowhere, or is said by the repository too. */
export function staleMemoryOf(agent: Measurement): StaleMemory[] {
  const { workspace } = agent;
  const memory = documentsOf(agent, ['memory', 'memory-topic']);
  if (memory.length === 0) return [];
  const indexes = memory.filter(({ kind }) => kind === 'memory');
  const targets = indexes.flatMap((index) => linkTargets(index).map((link) => ({ ...link, file: index.file })));
  const named = new Set([
    ...targets.map(({ target }) => basename(target)),
    ...indexes.flatMap(({ file }) => file.text.split(/[\s/`'"()[\]*,:;|#]+/).map((word) => word.replace(/\.$/, ''))),
  ]);
  const leadsSomewhere = (target: string, from: SourceFile) =>
    [dirname(from.real), workspace.root].some((folder) =>
      workspace.exists(workspace.resolve(folder, target) ?? folder),
    );
  const held = heldByRepository(agent);
  return [
    ...memory
      .filter(({ kind, path }) => kind === 'memory-topic' && !named.has(basename(path)))
      .filter(({ path }) => !named.has(basename(path, '.md')))
      .map(({ path }): StaleMemory => ({ kind: 'orphaned topic', path, line: 1 })),
    ...targets
      .filter(({ target, file }) => !leadsSomewhere(target, file))
      .map(({ file, line }): StaleMemory => ({ kind: 'dead index line', path: file.path, line })),
    ...memory.flatMap(({ file }) =>
      statementsOf(file)
        .filter(({ statement }) => held.has(statement))
        .map(({ line }): StaleMemory => ({ kind: 'already in the repository', path: file.path, line })),
    ),
  ];
}
