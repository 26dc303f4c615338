import { stringAt } from '../../text/collections';
import { basename, dirname, foldersUp, isInside, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Ledger } from '../ledger';
import { addMisplaced, checkNameCase } from '../misplaced';
import { addShadowed } from '../shadowing';
import { filesBelow, walkFiles } from '../walk';
import { isOuterCheckout } from './checkout';
import { InstructionLoader, type Origin } from './instruction-loader';
import type { Settings } from './settings';

const SHARED_NAMES = ['CLAUDE.md', '.claude/CLAUDE.md'];
const LOCAL_NAME = 'CLAUDE.local.md';
const FALLBACK_NAMES = ['AGENTS.md', '.claude/AGENTS.md'];
// The recorded size of the words around the whole block.
const BLOCK_CHARACTERS = 232;

function loadRules(ledger: Ledger, loader: InstructionLoader, rulesFolder: string, origin: Omit<Origin, 'kind'>): void {
  ledger.checkLink(rulesFolder, 'symlink-targets', 'folder');
  for (const path of walkFiles(ledger.workspace, rulesFolder)) {
    if (path.endsWith('.md')) loader.load(path, { ...origin, kind: 'rule' });
    else if (/\.(?:md|mdc|mdx|markdown)$/i.test(path)) {
      const to = path.replace(/\.\w+$/, '.md');
      const mayBeMeant = ledger.workspace.exists(to);
      addMisplaced(ledger, path, {
        kind: 'rule',
        cause: 'only rules that end in .md are read',
        to,
        mayBeMeant,
        recording: 'rules-discovery',
      });
    }
  }
}

function instructionFilesMode(settings: Settings): string | undefined {
  const user = settings.layers.find(({ scope }) => scope === 'user');
  return stringAt(user?.data, 'pluginConfigs', 'cc-plugin-agents-md@builtin', 'options', 'instructionFiles');
}

/** The folders below `cwd` that have instructions of their own, which load when the agent works there. */
function deeperFolders({ workspace, cwd }: Ledger): string[] {
  const files = filesBelow(workspace, cwd, ['CLAUDE.md', LOCAL_NAME, 'AGENTS.md']);
  const hidden = workspace.tree.foldersNamed('.claude').map((folder) => join(workspace.root, folder));
  const folders = [...files, ...hidden]
    .map(dirname)
    .map((folder) => (basename(folder) === '.claude' ? dirname(folder) : folder));
  return [...new Set(folders)].filter((folder) => folder !== cwd && isInside(cwd, folder)).sort();
}

function isBelow(upper: SourceFile, path: string): boolean {
  const [above, own] = [upper.real, path].map((file) => dirname(file).replace(/\/\.claude$/, '')) as [string, string];
  return own !== above && isInside(above, own);
}

/** Loads CLAUDE.md files, their AGENTS.md fallback and rules: the user's, then from the root of the file system down. */
export function loadInstructions(ledger: Ledger, settings: Settings): void {
  const { workspace, cwd } = ledger;
  const loader = new InstructionLoader(ledger, settings);
  const chain = foldersUp(cwd).reverse();
  const sharedFolders = chain.filter((folder) => !isOuterCheckout(settings.checkout, folder));
  const userFile = settings.configFolder && join(settings.configFolder, 'CLAUDE.md');
  const pathsIn = (folders: string[], names: string[]) =>
    folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const ownFileIn = (folders: string[]) =>
    [
      ...pathsIn(
        folders.filter((folder) => !isOuterCheckout(settings.checkout, folder)),
        SHARED_NAMES,
      ),
      ...pathsIn(folders, [LOCAL_NAME]),
    ].find((path) => path !== userFile && loader.wouldLoad(path));

  const mode = instructionFilesMode(settings);
  const shadowing = mode === 'claude-md-and-agents-md' ? undefined : ownFileIn(chain.toReversed());
  const readsFallback = shadowing === undefined && mode !== 'claude-md';

  const loadFolder = (folder: string, how: Pick<Origin, 'class' | 'reason'>, withFallback: boolean) => {
    const origin = { ...how, folder, kind: 'instructions', owner: 'project' } as const;
    const isShared = !isOuterCheckout(settings.checkout, folder);
    if (isShared) {
      for (const name of SHARED_NAMES) loader.load(join(folder, name), origin);
      const reason = how.class === 'resident' ? 'a rule without `paths`' : how.reason;
      loadRules(ledger, loader, join(folder, '.claude/rules'), { ...origin, reason });
    }
    loader.load(join(folder, LOCAL_NAME), { ...origin, owner: 'local' });
    if (!isShared || !withFallback) return;
    const reason = mode === 'claude-md-and-agents-md' ? how.reason : `${how.reason}, as there is no CLAUDE.md`;
    for (const name of FALLBACK_NAMES) loader.load(join(folder, name), { ...origin, reason, isFallback: true });
  };

  if (userFile) {
    const origin = { owner: 'user', folder: cwd, class: 'resident' } as const;
    loader.load(userFile, { ...origin, kind: 'instructions', reason: "the user's own instructions" });
    loadRules(ledger, loader, join(dirname(userFile), 'rules'), {
      ...origin,
      reason: "a rule of the user's without `paths`",
    });
  }
  for (const folder of chain) {
    const reason = folder === cwd ? 'in the working folder' : 'in a folder above the working folder';
    loadFolder(folder, { class: 'resident', reason }, readsFallback);
  }
  if (ledger.entries.some((entry) => entry.class === 'resident')) ledger.frame(BLOCK_CHARACTERS);

  for (const folder of deeperFolders(ledger)) {
    const withFallback = readsFallback && (mode === 'claude-md-and-agents-md' || !ownFileIn([folder]));
    loadFolder(
      folder,
      { class: 'onDemand', reason: `loads when the agent works in ${relative(cwd, folder)}/` },
      withFallback,
    );
  }
  loader.finish();

  for (const path of readsFallback ? [] : pathsIn(sharedFolders, FALLBACK_NAMES)) {
    const file = isInside(workspace.root, path) ? workspace.read(path) : undefined;
    const winner = shadowing && workspace.read(shadowing);
    if (!file || !shadowing || !winner || loader.hasMet(file)) continue;
    addShadowed(ledger, path, file, {
      winner,
      cause: `AGENTS.md is read only when no CLAUDE.md loads, and ${workspace.display(shadowing)} does`,
      // An import from above would send a folder's guide with every request in every folder.
      remedy: isBelow(winner, path)
        ? `Create ${workspace.display(join(dirname(path), 'CLAUDE.md'))} with the one line "@AGENTS.md". It loads only in that folder.`
        : `Add the line @${relative(dirname(winner.real), path)} to ${winner.path}.`,
      isAccident: basename(shadowing) === LOCAL_NAME || !isInside(workspace.root, shadowing),
      recording: basename(shadowing) === LOCAL_NAME ? 'agents-md-beside-local' : 'agents-md-beside-claude-md',
    });
  }

  for (const folder of chain.filter((folder) => isInside(workspace.root, folder))) {
    for (const name of ['CLAUDE.md', LOCAL_NAME]) checkNameCase(ledger, folder, name, 'instructions', 'filename-case');
    checkNameCase(ledger, join(folder, '.claude'), 'CLAUDE.md', 'instructions', 'filename-case');
    const stray = join(folder, '.claude', LOCAL_NAME);
    const file = workspace.read(stray);
    if (!file || loader.hasMet(file)) continue;
    const cause = `${LOCAL_NAME} is read next to .claude/, not inside it`;
    addMisplaced(ledger, stray, {
      kind: 'instructions',
      cause,
      to: join(folder, LOCAL_NAME),
      recording: 'basic-locations',
    });
  }
}
