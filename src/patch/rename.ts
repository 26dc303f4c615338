import type { Overlay } from '../workspace/overlay';
import { childOf, isInside, join, relative } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import { relativeLinks, relinked, targetOf } from './links';
import { freePath, whyNotWritable } from './protected';
import { splicedBytes } from './splice';

/** The files at or below a path; undefined when there is a link or a device among them, which a patch cannot move. */
function filesAt(overlay: Overlay, path: string): string[] | undefined {
  const type = overlay.inspect(path)?.type;
  if (type !== 'folder') return type === 'file' ? [path] : undefined;
  const below = overlay.list(path).map(({ name }) => filesAt(overlay, childOf(path, name)));
  return below.every((files) => files !== undefined) ? below.flat() : undefined;
}

/** Moves a file or a folder, and keeps its links to other files working. Gives the paths touched, or why it cannot. */
export function rename(workspace: Workspace, overlay: Overlay, from: string, wanted: string): string[] | string {
  const to = freePath(workspace, wanted);
  if (!to || overlay.inspect(to)) return `${workspace.display(wanted)} is taken`;
  const files = filesAt(overlay, from);
  if (!files) return 'a patch cannot move the links in it';
  const refusal = files.map((path) => whyNotWritable(workspace, path)).find(Boolean);
  if (refusal) return refusal;
  const isIgnored = (path: string) => workspace.tree.isIgnored(workspace.display(path));
  if (isIgnored(to) && !isIgnored(from)) return `git ignores ${workspace.display(to)}`;

  const newPathOf = (path: string) => (isInside(from, path) ? join(to, relative(from, path)) : path);
  const current = workspace.on(overlay);
  const documents = files.filter((path) => /\.md[cx]?$/i.test(path)).flatMap((path) => current.read(path) ?? []);
  for (const file of documents.filter(({ isLegible }) => isLegible)) {
    const newPath = newPathOf(file.real);
    const splices = relativeLinks(file).flatMap((link) => {
      const target = targetOf(file, link);
      const stillHolds = link.path === '' || join(newPath, '..', link.path) === newPathOf(target);
      return stillHolds || !workspace.exists(target) ? [] : [relinked(file, link, newPath, newPathOf(target))];
    });
    overlay.write(file.real, splicedBytes(file, splices));
  }
  for (const path of files) overlay.rename(path, newPathOf(path));
  return [...files, ...files.map(newPathOf)];
}
