import { gitOutput, runGit } from './run';

const asInput = (objects: readonly string[]) => ({ input: objects.map((object) => `${object}\n`).join('') });

function catFile(root: string, mode: string, objects: readonly string[]): Buffer {
  const whole = runGit(root, ['cat-file', mode], asInput(objects));
  if (whole.status === 0) return whole.stdout;
  // In a partial clone, git gives up at the first object that it may not fetch.
  const listing = [
    'rev-list',
    '--objects',
    '--no-object-names',
    '--no-walk',
    '--missing=allow-any',
    '--ignore-missing',
  ];
  const present = gitOutput(root, [...listing, '--stdin'], asInput(objects));
  return gitOutput(root, ['cat-file', mode], { input: present.toString() });
}

/** The contents of blobs, by their full names. Those that the clone lacks are left out. */
export function readObjects(root: string, objects: readonly string[]): Map<string, Buffer> {
  const output = catFile(root, '--batch', objects);
  const contents = new Map<string, Buffer>();
  for (let start = 0; start < output.length; ) {
    const headerEnd = output.indexOf('\n', start);
    const [object = '', , size] = output.toString('latin1', start, headerEnd).split(' ');
    start = headerEnd + 1;
    if (size === undefined) continue;
    contents.set(object, output.subarray(start, start + Number(size)));
    start += Number(size) + 1;
  }
  return contents;
}

/** The sizes of blobs in bytes, by their full names. Those that the clone lacks are left out. */
export function sizesOfObjects(root: string, objects: readonly string[]): Map<string, number> {
  const headers = catFile(root, '--batch-check', objects).toString().split('\n');
  return new Map(
    headers.map((header) => header.split(' ')).flatMap(([object = '', , size]) => (size ? [[object, +size]] : [])),
  );
}
