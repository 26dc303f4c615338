import { addTo } from '../text/collections';
import { formatNumber } from '../text/words';
import { IgnoreRules, type Reader } from './ignore-rules';
import { Memos } from './memos';
import { childOf } from './paths';

const MOST_FILES = 500_000;
const NEVER_WALKED = new Set(['.git', 'node_modules']);

/**
 * The repository's own files, as paths relative to its root. Ignored folders, other checkouts and links are not entered.
 * An ignored file in a walked folder is listed, since agents load those too.
 */
export class FileTree {
  readonly files: string[] = [];
  readonly folders: string[] = [];
  /** Keeps what follows from the names in the tree alone. */
  readonly memo = new Memos<FileTree>(this).of;
  private readonly ignoreRules: IgnoreRules;
  private readonly filesByName = new Map<string, string[]>();
  private readonly foldersByName = new Map<string, string[]>();

  constructor(
    private readonly workspace: Reader & { noteGap(path: string, reason: string, failed: boolean): void },
    start = '',
  ) {
    this.ignoreRules = new IgnoreRules(workspace, ['.gitignore']);
    this.walk(start && `${start}/`);
  }

  /** The files with this name, in any folder. */
  named(name: string): string[] {
    return this.filesByName.get(name) ?? [];
  }

  foldersNamed(name: string): string[] {
    return this.foldersByName.get(name) ?? [];
  }

  /** Whether git would ignore a relative path, which need not exist. End a folder with `/`. */
  isIgnored(path: string): boolean {
    return this.ignoreRules.covers(path);
  }

  private walk(start: string): void {
    const { root } = this.workspace;
    const queue = [start];
    for (const prefix of queue) {
      if (this.files.length > MOST_FILES) {
        this.workspace.noteGap(
          root,
          `the search for deeper files stopped after ${formatNumber(MOST_FILES)} files`,
          false,
        );
        return;
      }
      const children = this.workspace.list(prefix ? childOf(root, prefix.slice(0, -1)) : root, prefix === start);
      if (prefix !== start && children.some(({ name }) => name === '.git')) continue;
      for (const { name, type } of children) {
        if (NEVER_WALKED.has(name)) continue;
        const path = prefix + name;
        if (type !== 'folder') {
          this.files.push(path);
          addTo(this.filesByName, name, path);
        } else if (!this.ignoreRules.coversItself(`${path}/`, children)) {
          this.folders.push(path);
          addTo(this.foldersByName, name, path);
          queue.push(`${path}/`);
        }
      }
    }
  }
}
