import { stringAt } from '../../../text/collections';
import { basename, join } from '../../../workspace/paths';
import { parseJson } from '../../../workspace/structured';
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
  const unlisted = folders.flatMap((folder) => {
    const file = taken.has(workspace.realPath(folder)) ? undefined : workspace.read(join(folder, MANIFEST));
    const parsed = file && parseJson(file.text);
    return parsed ? { name: (parsed.ok && stringAt(parsed.data, 'name')) || basename(folder), folder } : [];
  });
  return {
    plugins: [...listed, ...unlisted],
    elsewhere: marketplaces.flatMap(({ listings }) => listings.flatMap(({ name, folder }) => (folder ? [] : name))),
    faults: marketplaces.flatMap(({ faults }) => faults),
  };
}
