import { childOf } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import type { Workspace } from '../workspace/workspace';

const MOST_DOCUMENTS = 5000;

function readMarkdownFiles(workspace: Workspace): SourceFile[] {
  const aside = workspace.on(workspace.fileSystem);
  const paths = workspace.tree.files.filter((path) => /\.(?:md[cx]?|markdown)$/i.test(path)).slice(0, MOST_DOCUMENTS);
  const files = new Set(paths.flatMap((path) => aside.read(childOf(workspace.root, path)) ?? []));
  return [...files].filter(({ isLegible }) => isLegible);
}

/** The repository's legible Markdown files, shallowest first. No agent asked for them, so one that cannot be read is no gap. */
export function markdownFiles(workspace: Workspace): SourceFile[] {
  return workspace.memo(readMarkdownFiles);
}

const sideView = (workspace: Workspace) => workspace.on(workspace.fileSystem, { sameNames: true });

/** A file that no agent loads by itself, so that it is no gap if it cannot be read. */
export function readAside(workspace: Workspace, path: string): SourceFile | undefined {
  // The first look makes the path one that the audit depends on.
  return workspace.isFile(path) ? workspace.memo(sideView).read(path) : undefined;
}
