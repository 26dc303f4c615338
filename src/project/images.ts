import { join } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import { keyOf } from './dependencies';

const MOST_FILES = 150;
const CONTAINER_FILE = /(?:^|\/)(?:(?:docker-)?compose[\w.-]*\.ya?ml|\.github\/workflows\/[^/]+\.ya?ml)$/;

function readImages(workspace: Workspace): Set<string> {
  const texts = workspace.tree.files
    .filter((path) => CONTAINER_FILE.test(path))
    .slice(0, MOST_FILES)
    .map((path) => workspace.read(join(workspace.root, path))?.text ?? '');
  const images = texts.flatMap((text) => [
    ...text.matchAll(/\bimage: *["']?(?:[\w.-]{1,80}\/){0,3}([\w-]{1,80}):v?(\d+)/g),
  ]);
  return new Set(images.map(([, name = '', major]) => `${keyOf(name)} ${major}`));
}

/** Whether a compose file or a workflow runs a container image of this name and major version. */
export function runsImage(workspace: Workspace, name: string, major: number): boolean {
  return workspace.memo(readImages).has(`${keyOf(name)} ${major}`);
}
