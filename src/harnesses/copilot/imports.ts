import { trimRanges } from '../../text/ranges';
import { formatNumber } from '../../text/words';
import { dirname, isInside, join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Entry } from '../context';
import { afterBom } from '../faults';
import type { EntryFields, Ledger } from '../ledger';
import { type Mention, MOST_IMPORTS } from '../mentions';
import type { Importer } from '../missed-imports';
import { findImports } from './import-syntax';

const DEEPEST_IMPORT = 8;
const TAG = 'imported_custom_instruction';

/** The entries of a file and of all that it imports from inside `root`. Repeats are skipped only within this one file. */
export function withImports(ledger: Ledger, top: Importer, fields: EntryFields, root: string): Entry[] {
  const { workspace } = ledger;
  const realRoot = workspace.realPath(root) ?? root;
  const entries: Entry[] = [];
  const seen = new Set([top.file]);
  const visit = ({ path, file }: Importer, own: EntryFields) => {
    const via = own.via ?? [];
    const sent = via.length === 0 ? afterBom(file) : (trimRanges(file.text, [file.whole])[0] ?? { start: 0, end: 0 });
    const importsAt: number[] = [];
    const entry: Entry = { path: workspace.display(path), file, ranges: [sent], text: '', importsAt, ...own };
    entries.push(entry);
    let written = sent.start;
    const imports = via.length < DEEPEST_IMPORT ? findImports(file) : [];
    for (const found of imports) {
      const targetPath = join(dirname(path), found.path);
      const real = workspace.isFile(targetPath) ? workspace.realPath(targetPath) : undefined;
      const target = real && isInside(realRoot, real) ? workspace.read(real) : undefined;
      if (!target) continue;
      if (entries.length > MOST_IMPORTS) {
        if (via.length === 0)
          ledger.noteUnmeasured(file.path, `only its first ${formatNumber(MOST_IMPORTS)} imports are followed`);
        break;
      }
      entry.text += file.text.slice(written, found.end);
      written = found.end;
      const opening = `\n\n<${TAG} source="${workspace.standIn(target.real)}"`;
      if (seen.has(target)) {
        entry.text += `${opening} skipped="already-loaded" />`;
        continue;
      }
      seen.add(target);
      importsAt.push(entry.text.length);
      visit(
        { path: target.real, file: target },
        {
          kind: 'import',
          class: own.class,
          reason: `imported by ${file.path}`,
          via: [...via, { file, range: found }],
          wrap: [`${opening}>\n`, `\n</${TAG}>`],
        },
      );
    }
    entry.text += file.text.slice(written, sent.end);
  };
  visit(top, fields);
  return entries;
}

/** Why a file that exists was not imported. */
export function explainMiss(
  ledger: Ledger,
  root: string,
  { path, file }: Importer,
  mention: Mention,
  written: string,
  target: SourceFile,
) {
  const because = (why: string, remedy: string) => ({ why, remedy });
  if (/^[~/]/.test(written))
    return because('only a relative path is imported', 'Write the path from the importing file.');
  if (!isInside(root, target.real))
    return because('it is outside the folder that imports may not leave', 'Copy the file there.');
  if (!/[./]/.test(written))
    return because('a name without a dot or a slash is not taken for a path', `Write @./${written}.`);
  if (/[ \\]|%20/.test(written))
    return because('its path has a space or a backslash', 'Rename the file, and write its path with /.');
  if (!findImports(file).some((found) => found.start === mention.start && found.path === written)) {
    return because(
      'the characters around its name hide the import',
      `Write @${written} with white space on both sides, or drop the @ if it is only a pointer.`,
    );
  }
  return ledger.workspace.isFile(join(dirname(path), written))
    ? because(`imports stop after ${DEEPEST_IMPORT} levels`, 'Import it from a file nearer the top.')
    : because(
        `the path is taken from the link ${ledger.workspace.display(path)}, not from its target`,
        'Replace the link with a file that imports its target.',
      );
}
