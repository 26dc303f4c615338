import { shorten } from '../../text/words';
import { globProblem } from '../../workspace/globs';
import { basename, childOf, dirname, isAbsolute, join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { type ConfigFile, keyRange } from '../config-files';
import { addDeeperFiles } from '../deeper-files';
import { afterBom, encodingFault, faultIn } from '../faults';
import { globFiles } from '../glob-files';
import type { Ledger } from '../ledger';
import { checkUnexpandedImports } from '../mentions';
import { checkNameCase } from '../misplaced';
import { addShadowed } from '../shadowing';
import type { OpenCodeConfig } from './config';

/** The absolute paths to send, with the reason for each. Only the same path counts as a repeat. */
type Chosen = Map<string, string>;

/** A relative entry is tried in every folder from the working folder up; an absolute one has wildcards only in its last name. */
function filesOf(ledger: Ledger, config: OpenCodeConfig, entry: string): string[] {
  const { workspace, cwd } = ledger;
  if (!entry.startsWith('~/') && !isAbsolute(entry))
    return config.upwards.flatMap((folder) => globFiles(workspace, folder, entry));
  const path = workspace.resolve(cwd, entry);
  return path ? globFiles(workspace, dirname(path), basename(path)) : [];
}

function chooseConfigured(ledger: Ledger, config: OpenCodeConfig, { file, data }: ConfigFile, chosen: Chosen): void {
  const { workspace } = ledger;
  for (const entry of config.pathsAt(data, 'instructions').filter(Boolean)) {
    const problem = /^https?:\/\//.test(entry) ? 'the agent fetches it when it starts' : globProblem(entry);
    if (problem) {
      ledger.noteUnmeasured(
        `instructions:${shorten(
          entry.replace(/\/\/[^/]*@|\?.*/gs, (cut) => (cut.startsWith('?') ? '' : '//')),
          80,
        )}`,
        `named in ${file.path}; ${problem}`,
      );
      continue;
    }
    const paths = filesOf(ledger, config, entry);
    for (const path of paths) if (!chosen.has(path)) chosen.set(path, `"instructions" in ${file.path} names it`);
    // A user's config names files that only some projects have, and a glob may be waiting for its first match.
    if (paths.length > 0 || /^[~/]|^\.\.\/|[*?{]|\.local\./.test(entry) || /^~|^\.\.\//.test(file.path)) continue;
    if (workspace.tree.isIgnored(join('.', entry))) continue;
    const isBeside = workspace.isFile(join(dirname(file.real), entry));
    const isFolder = config.upwards.some((folder) => workspace.isFolder(join(folder, entry)));
    ledger.fault(
      faultIn(file, keyRange(file, entry), {
        kind: 'import-missing',
        cause: isBeside
          ? `${entry} is resolved from the project folder, not relative to ${file.path}`
          : `${entry} ${isFolder ? 'is a folder' : 'does not exist'}`,
        remedy: isFolder
          ? `Write ${join(entry, '*.md')}.`
          : 'Give the path from the project folder, or remove the entry.',
        affected: '',
        recording: isBeside ? 'config-merge' : 'config-instructions',
      }),
    );
  }
}

/** The first name that any folder of the chain has is the only one read, in all of them. Gives the files that this hides. */
function chooseProjectFiles(
  ledger: Ledger,
  config: OpenCodeConfig,
  chosen: Chosen,
): { winner?: string; hidden: string[] } {
  const names = ['AGENTS.md', ...(config.leavesOutClaude('PROMPT') ? [] : ['CLAUDE.md']), 'CONTEXT.md'];
  const found = names
    .map((name) =>
      config.upwards.map((folder) => childOf(folder, name)).filter((path) => ledger.workspace.isFile(path)),
    )
    .filter((paths) => paths.length > 0);
  const [winners = [], ...losers] = found;
  for (const path of winners)
    chosen.set(path, dirname(path) === ledger.cwd ? 'in the working folder' : 'above the working folder');
  for (const folder of config.upwards) {
    ledger.checkLink(childOf(folder, 'AGENTS.md'), 'symlinks', 'file');
    if (winners.length === 0) checkNameCase(ledger, folder, 'AGENTS.md', 'instructions', 'context-md');
  }
  return { winner: winners[0], hidden: losers.flat().filter((path) => basename(path) === 'CLAUDE.md') };
}

export function loadInstructions(ledger: Ledger, config: OpenCodeConfig): void {
  const { workspace } = ledger;
  const chosen: Chosen = new Map();
  const users = [
    config.home && join(config.home, 'AGENTS.md'),
    config.leavesOutClaude('PROMPT') ? undefined : workspace.inHome('.claude/CLAUDE.md'),
  ];
  const user = users.find((path) => path && workspace.isFile(path));
  if (user) chosen.set(user, "the user's own instructions");
  const { winner, hidden } = chooseProjectFiles(ledger, config, chosen);
  for (const layer of config.layers) chooseConfigured(ledger, config, layer, chosen);

  const sent = new Set<SourceFile>();
  for (const [path, reason] of chosen) {
    const file = workspace.read(path);
    const range = file && afterBom(file);
    if (!file || !range || range.start === range.end) continue;
    ledger.addFile(
      path,
      file,
      {
        kind: 'instructions',
        class: 'resident',
        reason,
        wrap: [`Instructions from: ${workspace.standIn(path)}\n`, '\n'],
      },
      [range],
    );
    if (!sent.has(file)) ledger.fault(encodingFault(file, 'encodings'));
    sent.add(file);
  }
  checkUnexpandedImports(ledger, [...sent], 'imports');

  const hider = winner ? workspace.read(winner) : undefined;
  for (const path of hidden) {
    const file = workspace.read(path);
    if (!file || !hider || sent.has(file)) continue;
    const cause = `CLAUDE.md is read only where there is no AGENTS.md, and there is ${hider.path}`;
    const remedy = 'Name it under "instructions" in opencode.json.';
    // A CLAUDE.md beside an AGENTS.md with text is for another agent.
    if (sent.has(hider) && hider.text.trim() !== '')
      ledger.addFile(path, file, { kind: 'instructions', class: 'ignored', reason: cause, remedy });
    else
      addShadowed(ledger, path, file, {
        winner: hider,
        cause: `${cause}, though it is empty`,
        remedy: `Delete ${hider.path}.`,
        isAccident: true,
        recording: 'fallback-is-chain-wide',
      });
  }
  addDeeperFiles(
    ledger,
    [winner ? basename(winner) : 'AGENTS.md'],
    (folder) => `sent when the agent starts in ${folder}`,
  );
}
