import { firstEndingAfter } from '../../text/ranges';
import { listOf, shorten } from '../../text/words';
import { replaceText } from '../../workspace/edits';
import { dirname, isInside, resolveFrom } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Fault } from '../context';
import { faultIn } from '../faults';
import type { Ledger } from '../ledger';
import type { Mention } from '../mentions';
import { checkMissedImports } from '../missed-imports';
import type { Import } from './import-syntax';
import { DEEPEST_IMPORT, type Expansion } from './imports';

function explain(ledger: Ledger, expansion: Expansion, mention: Mention, written: string, target: SourceFile) {
  const { file, path, root, depth } = expansion;
  const because = (why: string, remedy: string) => ({ why, remedy });
  const standAlone = `Write @${/^[A-Za-z./]/.test(written) ? '' : './'}${written} with white space on both sides, or drop the @ if it is only a pointer.`;
  const before = file.text[mention.start - 1] ?? ' ';
  const after = /^\S{1,6}/u.exec(mention.tail.slice(written.length))?.[0];
  if (depth >= DEEPEST_IMPORT)
    return because(`imports stop after ${DEEPEST_IMPORT} levels`, 'Import it from a file nearer the top.');
  if (!isInside(root, target.real)) {
    const folder = ledger.workspace.display(root);
    return because(`imports may not leave ${folder === '.' ? 'the repository' : folder}`, 'Copy the file there.');
  }
  if (written.startsWith('~')) return because('~ is not expanded', 'Write the path from the importing file.');
  if (before === '\ufeff')
    return because('a byte-order mark stands before the @', 'Save the file as UTF-8 without a byte-order mark.');
  if (/[ \\]|%20/.test(written))
    return because('its path has a space or a backslash', 'Rename the file, and write its path with /.');
  if (/\S/.test(before)) return because(`the @ follows ${before} with no space between`, standAlone);
  if (!/^[A-Za-z./]/.test(mention.tail)) return because('a path must start with an ASCII letter or ./', standAlone);
  if (after) return because(`the ${after} after it is taken as part of the name`, standAlone);
  return ledger.workspace.isFile(resolveFrom(dirname(path), written))
    ? because('an unpaired backtick before it makes it count as code', 'Close the backtick.')
    : because(
        `the path is taken from the link ${ledger.workspace.display(path)}, not from its target`,
        'Replace the link with a file that imports its target.',
      );
}

/** One fault for all the ordinary words of a file that were taken for imports. */
function garbleFault(file: SourceFile, failures: Import[]): Fault | undefined {
  const words = failures.map(({ start, path }) => ({
    start,
    end: start + 1 + path.replace(/(?<=.)[.,;:!?)]{1,9}$/, '').length,
  }));
  const [first] = words;
  if (!first || !file.isLegible) return undefined;
  const names = [...new Set(words.map((word) => shorten(file.slice(word), 40)))];
  const code = file.markdown.allBlocks.filter(({ type }) => type === 'code');
  // Backticks would change an example or a value in the front matter, and would tear a call such as `@map("id")`.
  const inProse = words.filter(
    (word) =>
      word.start >= file.body.start &&
      !/[`([{"]/.test(file.slice(word)) &&
      (code[firstEndingAfter(code, word.start)]?.start ?? word.end) >= word.end,
  );
  return faultIn(file, first, {
    kind: 'import-garbles-text',
    cause: `${listOf(names, 4)} ${names.length === 1 ? 'is treated as an import' : 'are treated as imports'} and replaced by an error comment`,
    remedy: `Put ${names.length === 1 ? 'it' : 'each'} between backticks.`,
    affected: words.map((word) => file.slice(word)).join(' '),
    repair:
      inProse.length === words.length
        ? words.map((word) => replaceText(file, word, `\`${file.slice(word)}\``))
        : undefined,
    recording: 'imports-syntax',
  });
}

export function checkImports(ledger: Ledger, expansions: ReadonlyMap<SourceFile, Expansion>): void {
  const reported = checkMissedImports(ledger, [...expansions.values()], {
    recording: 'imports-syntax',
    explain: ({ file }, ...rest) => explain(ledger, expansions.get(file) as Expansion, ...rest),
  });
  for (const { file, failures } of expansions.values()) {
    const starts = new Set(reported.filter((fault) => fault.file === file).map(({ range }) => range?.start));
    // Backticks would switch off an import of a file that only some checkouts have.
    const isWord = ({ start, path }: Import) => !starts.has(start) && !/\.local\.\w+$/.test(path);
    ledger.fault(garbleFault(file, failures.filter(isWord)));
  }
}
