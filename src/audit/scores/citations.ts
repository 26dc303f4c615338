import { markdownFiles } from '../../project/markdown-files';
import { cached, groupBy, uniqueBy } from '../../text/collections';
import { basename, dirname, join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Audit } from '../run/audit';

const PATH_LIKE = /[\p{L}\p{N}_.~/%+-]+/gu;

/** By real path, the skills, subagents, instructions and documents that name each of some files, in order. */
export function findCitations({ workspace, agents }: Audit, files: readonly SourceFile[]): Map<string, string[]> {
  const entries = agents.flatMap(({ context }) => context.entries).filter(({ installed }) => !installed);
  const cited = new Set(files.map(({ real }) => real));
  const aliases = entries.flatMap(({ file, path }) =>
    file && cited.has(file.real) ? [{ real: file.real, path }] : [],
  );
  const byName = groupBy([...files, ...aliases], ({ path }) => basename(path));
  const spaced = [...byName.keys()].filter((name) => name.includes(' '));

  const meant = (citer: SourceFile, written: string): string | undefined => {
    const name = basename(written);
    const [namesake] = byName.get(name) ?? [];
    if (!namesake) return undefined;
    const places = [workspace.resolve(dirname(citer.real), written), join(workspace.root, written)];
    const found = places.map((path) => path && workspace.realPath(path)).find(Boolean);
    // A bare name is enough when only one file has it.
    return found || (written === name && workspace.tree.named(name).length <= 1 ? namesake.real : undefined);
  };

  const citations = new Map<string, Set<string>>();
  const citers = [...entries.flatMap(({ file }) => (file?.isLegible ? file : [])), ...markdownFiles(workspace)];
  for (const citer of uniqueBy(citers, ({ real }) => real)) {
    const text = spaced.reduce((whole, name) => whole.replaceAll(name, name.replaceAll(' ', '%20')), citer.text);
    for (const word of new Set(text.match(PATH_LIKE))) {
      const real = meant(citer, word.replaceAll('%20', ' ').replace(/(?<!\.)\.{1,3}$/, ''));
      if (real && real !== citer.real && cited.has(real)) cached(citations, real, () => new Set()).add(citer.path);
    }
  }
  return new Map([...citations].map(([real, paths]) => [real, [...paths].sort()]));
}
