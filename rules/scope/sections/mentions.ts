import { cached } from '../../../src/text/collections';
import { dirname } from '../../../src/workspace/paths';
import type { FileTree } from '../../../src/workspace/tree';
import { type Place, placesCalled } from '../../redundant/repository/places';
import type { Page } from '../../redundant/survey/page';
import type { Passage } from '../../redundant/survey/passage';

const WORD = /(?:\bcd )?[\w@.*/-]+/g;
const LONGEST_PATH = 200;

/** The files and folders that a text names beyond doubt. */
export function placesIn(text: string, page: Page, tree: FileTree): Place[] {
  return (text.match(WORD) ?? []).flatMap((word) => {
    if (word.length > LONGEST_PATH || !/\/|\w\.[a-z]|^cd /.test(word)) return [];
    const path = word.replace(/^cd |^\*+|\.$|(?<!\/)\*\*$/g, '');
    const places = placesCalled(tree, path, page.folder);
    // A file that is yet to be made still names its folder.
    const found =
      places.length === 0 && /\/.*\/|\/.*\./.test(path) ? placesCalled(tree, dirname(path), page.folder) : places;
    return found.length === 1 ? found : [];
  });
}

const placesByPassage = new WeakMap<Passage, Place[]>();

export function placesNamedBy(passages: readonly Passage[], page: Page, tree: FileTree): Place[] {
  return passages.flatMap((passage) => cached(placesByPassage, passage, () => placesIn(passage.text, page, tree)));
}
