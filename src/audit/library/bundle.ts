import { walkFiles } from '../../harnesses/walk';
import { sum } from '../../text/collections';
import { maskSecrets } from '../../text/secrets';
import { dirname } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';

/** What comes with a skill beside its own text. */
export interface Bundle {
  /** The other files in its folder. */
  files: number;
  bytes: number;
  /** What Claude Code runs, and puts into the text, whenever the skill is used. */
  commands: { line: number; command: string }[];
}

const COMMAND = /(?<=^|\s)!`([^`\n]+)`|^[ \t]*```!\r?\n([^`]*)```/gm;

export function bundleOf(workspace: Workspace, file: SourceFile): Bundle {
  const sizes = walkFiles(workspace, dirname(file.real), {
    enters: (name) => name !== 'node_modules' && name !== '.git',
  })
    .filter((path) => path !== file.real)
    .map((path) => workspace.locate(path))
    .flatMap((location) => (location.type === 'file' ? location.size : []));
  const commands = [...file.text.matchAll(COMMAND)]
    .filter(({ index }) => index >= file.body.start)
    .map(({ 1: inline, 2: block, index }) => ({
      line: file.lines.lineAt(index),
      command: maskSecrets((inline ?? block ?? '').trim()),
    }));
  return { files: sizes.length, bytes: sum(sizes), commands };
}
