import { clipRanges, type Range, textOf } from '../../text/ranges';
import { formatNumber, shorten } from '../../text/words';
import { join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { encodingFault, faultIn, NEAR_LIMIT } from '../faults';
import type { Ledger } from '../ledger';
import { walkFiles } from '../walk';
import { instructionParts } from './instruction-text';
import { projectSlug } from './project-slug';
import { isSwitchedOn, type Settings } from './settings';

const MOST_LINES = 200;
const MOST_CHARACTERS = 25_000;
const LONGEST_SLUG = 200;
const QUOTED_CHARACTERS = 80;
// Recorded sizes: the words around the index, and the warning about a cut.
const WRAPPER_CHARACTERS = 196;
const WARNING_CHARACTERS = { lines: 212, sizeOnly: 244 };

export function hasMemory(settings: Settings): boolean {
  return !isSwitchedOn(settings.env.CLAUDE_CODE_DISABLE_AUTO_MEMORY) && settings.value('autoMemoryEnabled') !== false;
}

function memoryFolder({ workspace, cwd }: Ledger, settings: Settings): { real: string; standIn: string } | undefined {
  const custom = settings.text('autoMemoryDirectory');
  const customFolder = custom && workspace.resolve(cwd, custom);
  if (customFolder) return { real: customFolder, standIn: workspace.standIn(customFolder) };
  if (!settings.configFolder) return undefined;
  const projects = join(settings.configFolder, 'projects');
  const project = settings.checkout?.main ?? cwd;
  const slug = projectSlug(project);
  // The agent shortens a long name and adds a hash of its own.
  const shortened =
    slug.length > LONGEST_SLUG &&
    workspace.list(projects).find(({ name }) => name.startsWith(slug.slice(0, LONGEST_SLUG)));
  return {
    real: join(projects, shortened ? shortened.name : slug, 'memory'),
    standIn: join(workspace.standIn(projects), projectSlug(workspace.standIn(project)), 'memory'),
  };
}

/** The offset in the file of the character at `index` in the text of `ranges`. */
function offsetIn(ranges: Range[], index: number): number {
  let remaining = index;
  for (const { start, end } of ranges) {
    if (remaining < end - start) return start + remaining;
    remaining -= end - start;
  }
  return ranges.at(-1)?.end ?? 0;
}

/** Each line is quoted once, and tags that would close the agent's own block are broken. */
function quoted(text: string): string {
  const lines = text.replace(/<(?=\/?system-reminder)/gi, '<\\').split('\n');
  return lines.map((line) => (line.startsWith('> ') ? line : `> ${line}`)).join('\n');
}

function addIndex(ledger: Ledger, path: string, file: SourceFile, standIn: string): void {
  const { sent } = instructionParts(file);
  const text = textOf(file.text, sent);
  if (text === '') return;
  const lines = text.split('\n');
  let kept = lines.slice(0, MOST_LINES).join('\n');
  const isTooLong = kept.length > MOST_CHARACTERS;
  if (isTooLong) kept = kept.slice(0, Math.max(0, kept.lastIndexOf('\n', MOST_CHARACTERS)) || MOST_CHARACTERS);

  const cutAt = offsetIn(sent, kept.length);
  const lost = text.slice(kept.length).trim();
  const warning = lost && `\n\n${shorten(lost.split('\n')[0] as string, QUOTED_CHARACTERS)}`;
  ledger.frame(WRAPPER_CHARACTERS + (lost ? WARNING_CHARACTERS[lines.length > MOST_LINES ? 'lines' : 'sizeOnly'] : 0));
  ledger.add({
    path: ledger.workspace.display(path),
    kind: 'memory',
    class: 'resident',
    reason: 'the index of the auto memory',
    file,
    ranges: clipRanges(sent, { start: 0, end: cutAt }),
    text: quoted(kept),
    wrap: [`Contents of ${standIn}/MEMORY.md:\n\n`, `${warning}\n\n`],
  });
  ledger.fault(encodingFault(file, 'encodings'));

  const remedy = 'Keep one short line per topic in the index, and move the detail into topic files.';
  const isNearLength = text.length >= MOST_CHARACTERS * NEAR_LIMIT;
  const bySize = lost ? isTooLong : isNearLength;
  const size = bySize
    ? `${formatNumber(text.length)} characters, and ${formatNumber(MOST_CHARACTERS)} load`
    : `${formatNumber(lines.length)} lines, and ${MOST_LINES} load`;
  const fields = {
    cause: `the memory index has ${size}`,
    remedy,
    recording: bySize ? 'memory-size-cut' : 'memory-line-cut',
  };
  if (lost) {
    const rest = { start: offsetIn(sent, text.indexOf(lost, kept.length)), end: file.text.length };
    ledger.addFile(
      path,
      file,
      { kind: 'memory', class: 'dropped', reason: fields.cause, remedy },
      clipRanges(sent, rest),
    );
    ledger.fault(faultIn(file, rest, { ...fields, kind: 'cut', affected: lost }));
  } else if (isNearLength || lines.length >= MOST_LINES * NEAR_LIMIT) {
    ledger.fault(faultIn(file, file.lineAround(cutAt), { ...fields, kind: 'near-limit', affected: '' }));
  }
}

export function loadMemory(ledger: Ledger, settings: Settings): void {
  const folder = memoryFolder(ledger, settings);
  if (!folder) return;
  const index = join(folder.real, 'MEMORY.md');
  for (const path of [index, ...walkFiles(ledger.workspace, folder.real).filter((other) => other !== index)]) {
    const file = path.endsWith('.md') ? ledger.workspace.read(path) : undefined;
    if (file && path === index) addIndex(ledger, path, file, folder.standIn);
    else if (file)
      ledger.addFile(path, file, {
        kind: 'memory-topic',
        class: 'onDemand',
        reason: 'read when the agent opens the topic',
      });
  }
}
