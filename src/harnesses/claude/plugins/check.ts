import { listOf, plural } from '../../../text/words';
import { basename, dirname, isInside, join, relative } from '../../../workspace/paths';
import { faultAtKey } from '../../config-files';
import type { Fault } from '../../context';
import { faultIn } from '../../faults';
import type { Ledger } from '../../ledger';
import { missingReferences } from '../../named-files';
import { walkFiles } from '../../walk';
import { frontMatterOf } from '../front-matter';
import { checkLayout, markdownFiles } from '../skill-discovery';
import { type Description, declaredPaths, descriptionsOf, type Plugin, ROOT_VARIABLE, writtenPaths } from './plugin';

const RECORDING = 'plugins-manifest-paths';
const PATH_KEYS = ['skills', 'commands', 'agents', 'outputStyles', 'workflows', 'hooks', 'mcpServers', 'lspServers'];

function pathFaults({ workspace }: Ledger, plugin: Plugin, isLoaded: (path: string) => boolean): Fault[] {
  return descriptionsOf(plugin).flatMap((description) =>
    PATH_KEYS.flatMap((key) =>
      writtenPaths(description, key).flatMap((written) => {
        const path = join(plugin.folder, written);
        const fault = (problem: string, remedy: string) => {
          const { file, at, data } = description;
          const index = Array.isArray(data[key]) ? [data[key].indexOf(written)] : [];
          const cause = `\`${key}\` names ${written}, ${problem}`;
          return faultAtKey(file, [...at, key, ...index], {
            kind: 'plugin-path-missing',
            cause,
            remedy,
            recording: RECORDING,
          });
        };
        if (!written.startsWith('.')) return [];
        if (!isInside(plugin.folder, path)) return fault('which is outside the plugin', 'Move it into the plugin.');
        const meant = workspace.exists(path) ? undefined : fromMarketplace(description, written);
        if (meant && (isLoaded(meant) || isLoaded(join(meant, 'SKILL.md')))) {
          const remedy = "Give it from the plugin's folder, or remove it: the usual folder loads this part anyway.";
          return { ...fault('which does not start at the plugin', remedy), mayBeMeant: true };
        }
        if (!workspace.exists(path)) return fault('which does not exist', 'Correct the path, or remove it.');
        if (key === 'hooks' && description === plugin.listing)
          return fault('and an entry cannot name a file of hooks', 'Name it in plugin.json, or write the hooks here.');
        return key === 'skills' && workspace.isFile(path) && !isLoadedAnyway(plugin, path)
          ? fault('which is a file', "Name the skill's folder.")
          : [];
      }),
    ),
  );
}

/** What a path would mean if it started at the folder of the marketplace, as authors take it to. */
function fromMarketplace({ file }: Description, written: string): string {
  return join(dirname(dirname(file.real)), written);
}

function isLoadedAnyway({ folder }: Plugin, path: string): boolean {
  return /^skills\/[^/]+\/SKILL\.md$/.test(relative(folder, path));
}

/** Parts that lie beside the manifest, where the agent does not look. */
function besideManifest({ workspace }: Ledger, { folder }: Plugin, isLoaded: (path: string) => boolean): Fault[] {
  return ['skills', 'commands', 'agents'].flatMap((name) => {
    const from = join(folder, '.claude-plugin', name);
    const lost = walkFiles(workspace, from, { depth: 1 }).filter((path) => path.endsWith('.md') && !isLoaded(path));
    const file = lost[0] && workspace.read(lost[0]);
    if (!file) return [];
    return faultIn(file, file.lineAround(0), {
      kind: 'plugin-part-unread',
      cause: `only the manifest is read in .claude-plugin/, so ${plural(lost.length, 'file')} in ${workspace.display(from)}/ ${lost.length === 1 ? 'is' : 'are'} lost`,
      remedy: `Move the folder to ${workspace.display(join(folder, name))}.`,
      mayBeMeant: workspace.exists(join(folder, name)),
      recording: RECORDING,
    });
  });
}

/** Files of a usual folder that the manifest's own list leaves out. */
function leftOut(ledger: Ledger, { folder, manifest }: Plugin, isLoaded: (path: string) => boolean): Fault[] {
  return ['commands', 'agents'].flatMap((key) => {
    if (!manifest || !(key in manifest.data)) return [];
    const lost = markdownFiles(ledger, join(folder, key)).filter((path) => {
      const file = isLoaded(path) || ledger.workspace.isLink(path) ? undefined : ledger.workspace.read(path);
      return file && frontMatterOf(file).data.description !== undefined;
    });
    if (lost.length === 0) return [];
    return faultAtKey(manifest.file, [key], {
      kind: 'plugin-part-unread',
      cause: `\`${key}\` replaces the folder ${key}/, and leaves out ${listOf(
        lost.map((path) => basename(path)),
        4,
      )}`,
      remedy: `Add what is missing, or remove \`${key}\` to load the whole folder.`,
      // A list that names some of them may be a choice.
      mayBeMeant: writtenPaths(manifest, key).some((path) => ledger.workspace.exists(join(folder, path))),
      recording: RECORDING,
    });
  });
}

/** Notes what a plugin names and lacks, and what it holds and the agent does not read. Call it once its parts are loaded. */
export function checkPlugin(ledger: Ledger, plugin: Plugin): void {
  const { workspace } = ledger;
  const files = new Set(ledger.entries.flatMap((entry) => (entry.plugin === plugin.name && entry.file) || []));
  const reals = new Set([...files].map(({ real }) => real));
  const isLoaded = (path: string) => reals.has(workspace.realPath(path) ?? path);
  const anchor = { variable: ROOT_VARIABLE, folder: plugin.folder };
  ledger.fault(
    ...pathFaults(ledger, plugin, isLoaded),
    ...besideManifest(ledger, plugin, isLoaded),
    ...leftOut(ledger, plugin, isLoaded),
    ...[...files]
      .filter(({ path }) => path.endsWith('.md'))
      .flatMap((file) => missingReferences(workspace, file, anchor)),
  );
  // Whoever names the skills one by one has chosen which of the folder's to offer.
  const usual = join(plugin.folder, 'skills');
  const picks =
    plugin.listing?.data.skills ||
    declaredPaths(plugin, 'skills').some((path) => path !== usual && isInside(usual, path));
  if (!picks) checkLayout(ledger, usual, reals);
}
