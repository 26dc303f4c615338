import { codeSpans } from '../markdown/inline';
import { firstEndingAfter, type Range } from '../text/ranges';
import { dirname } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import type { Workspace } from '../workspace/workspace';
import { faultIn } from './faults';
import type { Ledger } from './ledger';

/** An `@` in prose that a reader could take for an import. The range is the `@` and the word after it. */
export interface Mention extends Range {
  /** The rest of the line after the `@`. */
  tail: string;
  /** True when the line, or list item, starts with it and holds little else. */
  standsAlone: boolean;
  /** True when it labels a link, which leads to the file without an import. */
  isLabel: boolean;
}

export const MOST_IMPORTS = 1000;
const LONGEST_PATH = 300;
const PROSE_BLOCKS = new Set(['paragraph', 'heading', 'row', 'html']);

export function isDocument(path: string): boolean {
  return /\.(?:md|mdx|mdc|markdown|txt|rst)$/i.test(path);
}

function scan(file: SourceFile): Mention[] {
  if (!file.isLegible || !file.text.includes('@')) return [];
  const mentions: Mention[] = [];
  for (const block of file.markdown.allBlocks) {
    const source = PROSE_BLOCKS.has(block.type) ? file.slice(block) : '';
    if (!source.includes('@')) continue;
    const code = codeSpans(file.text, block);
    for (const match of source.matchAll(/<!--(?:.*?-->|.*)|(?<![\w\\@/])@[^\s@]+/gs)) {
      const start = block.start + match.index;
      const span = code[firstEndingAfter(code, start)];
      if (match[0].startsWith('<') || (span && span.start < start)) continue;
      const lead = file.text.slice(Math.max(block.start, start - 24), start).replace(/^.*\n/s, '');
      const tail = file.text.slice(start + 1, start + 1 + LONGEST_PATH).replace(/\r?\n.*/s, '');
      const startsLine = /^\ufeff?\s*(?:[-*+]|\d+\.)?\s*$/.test(lead);
      const standsAlone = startsLine && tail.slice(match[0].length - 1).trim() === '';
      const isLabel = lead.endsWith('[') && match[0].includes('](');
      if (mentions.push({ start, end: start + match[0].length, tail, standsAlone, isLabel }) === MOST_IMPORTS)
        return mentions;
    }
  }
  return mentions;
}

/** The first thousand `@` words of a file, outside code, comments and e-mail addresses. */
export function findMentions(file: SourceFile): readonly Mention[] {
  return file.memo(scan);
}

export interface MeantFile {
  written: string;
  path: string;
  /** True when the name on disk encodes its accents in another way than `written`. */
  isRespelled: boolean;
}

export const RESPELLED = {
  why: 'its name on disk encodes the accents in another way (Unicode NFC against NFD)',
  remedy: 'Copy the name from a listing of the folder, or rename the file.',
};

/** The existing file that a reader would take a mention to mean, whatever punctuation or spaces surround its name, unless a link leads there. */
export function meantFile(workspace: Workspace, folder: string, { tail, isLabel }: Mention): MeantFile | undefined {
  if (isLabel) return undefined;
  const text = tail.replace(/^["']/, '');
  const ends = [...text.matchAll(/\.[A-Za-z0-9]{1,10}(?![A-Za-z0-9])/g)]
    .slice(0, 4)
    .map((match) => match.index + match[0].length);
  const bareName = /^[\w./-]*\w/.exec(text)?.[0] ?? '';
  for (const written of [...ends.map((end) => text.slice(0, end)), bareName]) {
    const path = written && workspace.resolve(folder, written.replace(/\\ |%20/g, ' ').replaceAll('\\', '/'));
    const found = path && (workspace.respelled(path) ?? path);
    if (found && workspace.isFile(found)) return { written, path: found, isRespelled: found !== path };
  }
  return undefined;
}

/** For an agent without imports: notes each `@file` whose text the agent does not get in another way. */
export function checkUnexpandedImports(
  ledger: Ledger,
  files: readonly SourceFile[],
  recording: string | undefined,
): void {
  const { workspace } = ledger;
  const sent = new Set(ledger.entries.filter((entry) => entry.class === 'resident').map((entry) => entry.file));
  for (const file of files) {
    for (const mention of findMentions(file)) {
      const meant = meantFile(workspace, dirname(file.real), mention);
      const target = meant && (mention.standsAlone || isDocument(meant.path)) ? workspace.read(meant.path) : undefined;
      if (!meant || !target || sent.has(target)) continue;
      sent.add(target);
      const remedy = `Put the text in ${file.path} itself, or say in words when to read ${meant.written}.`;
      const reason = `${file.path} names it with @, but this agent expands no imports`;
      ledger.addFile(meant.path, target, {
        kind: 'import',
        class: 'dropped',
        reason,
        remedy,
        via: [{ file, range: mention }],
      });
      const range = { start: mention.start, end: mention.start + 1 + meant.written.length };
      ledger.fault(
        faultIn(file, range, {
          kind: 'import-not-expanded',
          cause: `@${meant.written} is sent as plain text, without the file`,
          remedy,
          affected: target.text,
          // Inside a sentence it still works as a pointer that the agent can follow.
          mayBeMeant: !mention.standsAlone,
          recording,
        }),
      );
    }
  }
}
