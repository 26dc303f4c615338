import { pathsCalled, type TreePath } from '../../project/tree-paths';
import { cached } from '../../text/collections';
import { dirname } from '../../workspace/paths';
import type { FileTree } from '../../workspace/tree';
import type { Page } from '../page';
import type { Passage } from '../passage';

const WORD = /(?:\bcd )?[\w@.*/-]+/g;
const LONGEST_PATH = 200;

/** The files and folders that a text names beyond doubt. */
export function placesIn(text: string, page: Page, tree: FileTree): TreePath[] {
  return (text.match(WORD) ?? []).flatMap((word) => {
    if (word.length > LONGEST_PATH || !/\/|\w\.[a-z]|^cd /.test(word)) return [];
    const path = word.replace(/^cd |^\*+|\.$|(?<!\/)\*\*$/g, '');
    const places = pathsCalled(tree, path, page.folder);
    // A file that is yet to be made still names its folder.
    const found =
      places.length === 0 && /\/.*\/|\/.*\./.test(path) ? pathsCalled(tree, dirname(path), page.folder) : places;
    return found.length === 1 ? found : [];
  });
}

const placesByPassage = () => new WeakMap<Passage, TreePath[]>();

export function placesNamedBy(passages: readonly Passage[], page: Page, tree: FileTree): TreePath[] {
  return passages.flatMap((passage) =>
    cached(page.workspace.memo(placesByPassage), passage, () => placesIn(passage.text, page, tree)),
  );
}
