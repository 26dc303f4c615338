import { delimiter } from 'node:path';
import { disk } from '../../workspace/file-system';
import { Locator } from '../../workspace/locator';
import { absolutePath } from '../../workspace/paths';

/** The absolute path of a program that is given by path or by name; undefined when there is none. Nothing is started. */
export function findProgram(typed: string, env = process.env): string | undefined {
  const locator = new Locator(disk);
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  const paths = /[/\\]/.test(typed) ? [typed] : folders.map((folder) => `${folder}/${typed}`);
  const endings = process.platform === 'win32' ? [...(env.PATHEXT ?? '.EXE').split(delimiter), ''] : [''];
  return paths
    .flatMap((path) => endings.map((ending) => absolutePath(path + ending)))
    .find((path) => locator.locate(path).type === 'file');
}
