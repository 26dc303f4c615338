import { cached } from '../text/collections';
import { readDataFile } from './data-file';
import { type EstimateName, weightsFileName } from './table-format';

/** Parsing the file takes as long as this many searches of it. */
const MOST_SEARCHES = 200;

/** Looks up an estimate's weights. With saved prices only a few are needed, for characters that span tokens. */
export function weightsOnDisk(name: EstimateName): (feature: string) => number {
  let file: Buffer | undefined;
  let parsed: Record<string, number> | undefined;
  const found = new Map<string, number>();
  return (feature) => {
    file ??= readDataFile(weightsFileName(name));
    if (found.size >= MOST_SEARCHES) parsed ??= JSON.parse(file.toString()) as Record<string, number>;
    if (parsed) return parsed[feature] ?? 0;
    const json = file;
    return cached(found, feature, () => {
      const key = Buffer.from(`${JSON.stringify(feature)}:`);
      const at = json.indexOf(key);
      return at === -1 ? 0 : Number.parseFloat(json.toString('latin1', at + key.length, at + key.length + 24));
    });
  };
}
