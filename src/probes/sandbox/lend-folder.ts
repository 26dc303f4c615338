import { InputError } from '../../errors';
import { HARNESSES } from '../../harnesses';
import { SETTINGS_FOLDERS } from '../../harnesses/names';
import { disk } from '../../workspace/file-system';
import { Locator } from '../../workspace/locator';
import { childOf, foldersUp, isInside } from '../../workspace/paths';
import { beforeExit } from '../process/exit';
import { ThrowAwayFolder, temporaryRoot } from './throw-away-folder';

/** Lends a temporary folder, and removes it afterwards or when this process is interrupted. */
export async function withThrowAwayFolder<T>(
  use: (folder: ThrowAwayFolder) => Promise<T>,
  prefix?: string,
): Promise<T> {
  let folder: ThrowAwayFolder | undefined;
  const withdraw = beforeExit(() => folder?.dispose());
  try {
    folder = new ThrowAwayFolder(prefix);
    return await use(folder);
  } finally {
    folder?.dispose();
    withdraw();
  }
}

/** The instruction files in `folder` and the folders above it, apart from the user's own in `home`. */
export function instructionsFrom(folder: string, home?: string): string[] {
  const locator = new Locator(disk);
  const names = HARNESSES.flatMap(({ places }) => places.readAboveRoot ?? []);
  const isUsersOwn = (path: string) => home && SETTINGS_FOLDERS.some((own) => isInside(childOf(home, own), path));
  return foldersUp(folder)
    .flatMap((above) => names.map((name) => childOf(above, name)))
    .filter((path) => 'real' in locator.locate(path) && !isUsersOwn(path));
}

/** Refuses a temporary folder from which an agent would see more than the copy of `root` that it is given. */
export function requireCleanTemporaryRoot(root?: string, home?: string): void {
  const folder = temporaryRoot();
  const advice = 'set TMPDIR to another folder';
  if (root && isInside(root, folder)) {
    throw new InputError(`the temporary folder ${folder} is inside the repository; ${advice}`);
  }
  const [stray] = instructionsFrom(folder, home);
  if (stray) throw new InputError(`an agent in a temporary copy would also read ${stray}; ${advice}`);
}
