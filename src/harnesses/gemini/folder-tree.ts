import { childOf } from '../../workspace/paths';
import type { Ledger } from '../ledger';
import { byName } from '../walk';
import type { Settings } from './settings';
import { treeIgnores } from './tree-ignores';

const MOST_ITEMS = 200;
const NEVER_ENTERED = ['node_modules', '.git', 'dist', '__pycache__'];
/** The recorded size of the words before a tree. */
const HEADING_CHARACTERS = 170;

interface Item {
  label: string;
  children: Item[];
  /** Of a `...`: whether files or folders were left out. */
  standsFor?: string;
}

/** Breadth first, files before folders. Links are left out; an ignored folder is named and not entered. */
function collect({ workspace }: Ledger, top: string, isIgnored: (path: string, isFolder: boolean) => boolean): Item[] {
  const items: Item[] = [];
  const queue = [{ folder: top, into: items }];
  let room = MOST_ITEMS;
  for (const { folder, into } of queue) {
    if (room === 0) break;
    const children = workspace.list(folder, false).toSorted((a, b) => byName(a.name, b.name));
    for (const type of ['file', 'folder']) {
      for (const { name } of children.filter((child) => child.type === type)) {
        if (room === 0) {
          into.push({ label: '...', children: [], standsFor: type });
          break;
        }
        const path = childOf(folder, name);
        if (type === 'file' && isIgnored(path, false)) continue;
        const isClosed = type === 'folder' && (NEVER_ENTERED.includes(name) || isIgnored(path, true));
        const item = { label: type === 'file' ? name : `${name}/${isClosed ? '...' : ''}`, children: [] };
        into.push(item);
        room--;
        if (type === 'folder' && !isClosed) queue.push({ folder: path, into: item.children });
      }
    }
  }
  return items;
}

function draw(items: Item[], indent: string): string {
  return items
    .map(({ label, children }, index) => {
      const isLast = index === items.length - 1;
      // The agent draws the last file as an end even when a `...` for more files follows it.
      const isEnd = isLast || (index === items.length - 2 && items[index + 1]?.standsFor === 'file');
      return `${indent}${isEnd ? '└' : '├'}───${label}\n${draw(children, `${indent}${isLast ? ' ' : '│'}   `)}`;
    })
    .join('');
}

export function loadFolderTrees(ledger: Ledger, settings: Settings, folders: string[]): void {
  if (settings.value('context', 'includeDirectoryTree') === false) return;
  const { workspace } = ledger;
  const isIgnored = treeIgnores(ledger, settings);
  for (const folder of folders) {
    ledger.frame(HEADING_CHARACTERS);
    ledger.add({
      path: workspace.display(folder),
      kind: 'folder-tree',
      class: 'resident',
      reason: `the names of up to ${MOST_ITEMS} files and folders`,
      text: draw(collect(ledger, folder, isIgnored), ''),
      wrap: [`${workspace.standIn(folder)}/\n`, '\n'],
      switchOff: '"context": { "includeDirectoryTree": false } in .gemini/settings.json',
    });
  }
}
