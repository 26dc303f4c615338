import { stringAt } from '../../../text/collections';
import { jsonValueOf } from '../../../text/json';
import { basename, isInside, join } from '../../../workspace/paths';
import type { Publication, PublishedPlugin, Start } from '../../harness';
import { readMarketplace } from './marketplace';
import { MANIFEST } from './plugin';

/** The plugins that the marketplaces in these folders list, and those that none lists. */
export function findPublished({ workspace }: Start, folders: readonly string[]): Publication {
  const marketplaces = folders.flatMap((folder) => {
    const marketplace = readMarketplace(workspace, folder);
    return marketplace ? { ...marketplace, folder } : [];
  });
  const listed = marketplaces.flatMap((marketplace) =>
    marketplace.listings.flatMap(({ name, folder, index, refusal }): PublishedPlugin[] =>
      folder && workspace.isFolder(folder)
        ? [{ name, folder, listedIn: { folder: marketplace.folder, index }, refusal: marketplace.refusal ?? refusal }]
        : [],
    ),
  );
  const taken = new Set(listed.map(({ folder }) => workspace.realPath(folder)));
  const elsewhere = marketplaces.flatMap(({ listings }) =>
    listings.flatMap(({ name, folder }) => (folder ? [] : name)),
  );
  const unlisted = folders.flatMap((folder) => {
    const file = taken.has(workspace.realPath(folder)) ? undefined : workspace.read(join(folder, MANIFEST));
    if (!file) return [];
    const name = stringAt(jsonValueOf(file.text), 'name') || basename(folder);
    // A marketplace may list a plugin of its own repository by that repository's address.
    const isAround = (market: { folder: string }) => market.folder !== folder && isInside(market.folder, folder);
    return { name, folder, isLeftOut: marketplaces.some(isAround) && !elsewhere.includes(name) };
  });
  return {
    plugins: [...listed, ...unlisted],
    elsewhere: elsewhere.filter((name) => !unlisted.some((plugin) => plugin.name === name)),
    faults: marketplaces.flatMap(({ faults }) => faults),
  };
}
