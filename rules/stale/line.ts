import { isInRecord } from '../../src/project/cited/absence';
import { EXAMPLE_WORDS, sentenceAround } from '../../src/project/cited/look-alikes';
import { isFound, type PlacedPath, placedPaths } from '../../src/project/cited/resolve';
import { readAside } from '../../src/project/markdown-files';
import { Repository } from '../../src/project/repository';
import { checkedDocuments } from '../../src/project/stale/documents';
import { formatNumber, plural } from '../../src/text/words';
import { join } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Workspace } from '../../src/workspace/workspace';
import type { Problem, Rule } from '../rule';
import { SOURCES } from '../sources';

/** `:12`, `:12-20`, `#L12-L20`, ` (lines 12-20)` or `, line 12`. */
const AFTER_PATH =
  /^(?::L?|#L|`?,? \(?(?:at |on |around )?(?:lines? ~?|L))(\d{1,6})(?:(?: ?[-–] ?| to )L?(\d{1,6}))?(?![\w.]\w)/;
const BEFORE_PATH = /\b[Ll]ines? (\d{1,6})(?:(?: ?[-–] ?| to )(\d{1,6}))? (?:of|in) `?$/;

function citedLines({ text }: SourceFile, { start, end, form }: PlacedPath): [first: number, last: number] | undefined {
  const from = form === 'link' ? start + text.slice(start, end).search(/:\d|$/) : end;
  const match =
    AFTER_PATH.exec(text.slice(from, from + 40)) ?? BEFORE_PATH.exec(text.slice(Math.max(0, start - 40), start));
  return match ? [Number(match[1]), Number(match[2] ?? match[1])] : undefined;
}

function problemOf(workspace: Workspace, file: SourceFile, cited: PlacedPath): Problem[] {
  const lines = isFound(cited) && cited.form !== 'word' ? citedLines(file, cited) : undefined;
  if (!lines || isInRecord(file, cited.block)) return [];
  const namesakes = Repository.of(workspace).endingWith(cited.path);
  // A name alone may stand for any file that has it.
  if (namesakes.length > 1 && (cited.standing === 'namesake' || !cited.path.includes('/'))) return [];
  const target = readAside(workspace, join(cited.base, cited.path));
  const [first, last] = lines;
  if (!target?.isLegible || target.text === '' || Math.max(first, last) <= target.lines.count + 1) return [];
  const isExample = EXAMPLE_WORDS.test(sentenceAround(file.text, cited, cited.block)[0]);
  const what =
    first === last ? `line ${formatNumber(first)} is` : `lines ${formatNumber(first)}-${formatNumber(last)} reach`;
  return [
    {
      at: file,
      range: { start: cited.start, end: cited.end },
      message: `${target.path} has ${plural(target.lines.count, 'line')}, so ${what} past its end`,
      help: 'Name the function or the heading instead: line numbers change with every edit.',
      key: `${target.path}:${first}`,
      severity: isExample || first <= target.lines.count ? 'info' : undefined,
    },
  ];
}

const FEES = { 'src/fees.ts': 'export const FEES = {};\n' };

export const staleLine: Rule = {
  name: 'stale/line',
  summary: 'The instructions cite a line past the end of its file',
  severity: 'warn',
  evidence: 'enforced',
  since: 2,
  source: SOURCES.staleReferences,
  why: 'The code has moved since the line was written, and the agent looks for it in the wrong place.',
  limits: 'A line that exists may hold something else by now. It is a note when only the end of a range is too far.',
  examples: () => [
    {
      bad: { ...FEES, 'CLAUDE.md': 'The fee table is at `src/fees.ts:140-155`.\n' },
      at: 'CLAUDE.md:1',
      good: { ...FEES, 'CLAUDE.md': 'The fee table is at `src/fees.ts:1`.\n' },
    },
  ],
  check(subject) {
    const { workspace } = subject;
    const documents = checkedDocuments(subject);
    return documents.files.flatMap((file) =>
      placedPaths(workspace, file).flatMap((cited) =>
        // A manual shows sample output, in which a bare name is of some other project.
        documents.isRead(file, cited) && (cited.path.includes('/') || !documents.isPointedTo(file))
          ? problemOf(workspace, file, cited)
          : [],
      ),
    );
  },
};
