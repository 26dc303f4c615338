import { type Earlier, reachedTexts } from '../../rules/earlier';
import { type Audit, runAudit } from '../audit/run/audit';
import { measure } from '../audit/run/measure';
import type { Session } from '../audit/run/request';
import { type ConfigInUse, loadConfig, parseConfig } from '../config/config';
import { InputError } from '../errors';
import { listOf } from '../text/words';
import { atRevision, type Revision } from '../workspace/git/revision';
import type { TrackedTree } from '../workspace/git/tracked-tree';
import { absolutePath, childOf, isInside } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import type { Sides } from './compare';
import { startsOf } from './growth';
import { ageOfCommit, withOldLosses } from './old-losses';
import { record } from './record';

function earlierOf(audit: Audit, { workspace, changed }: Revision): Earlier {
  return {
    reachedBy({ harness, cwd }) {
      const atTop = cwd === audit.cwd || audit.settings.focus?.on !== 'folders';
      const agents = atTop
        ? audit.inUse.filter((agent) => agent.harness === harness)
        : [measure(workspace, cwd, harness, audit.settings)];
      return agents.flatMap(reachedTexts);
    },
    changed: changed.map((path) => workspace.display(path)),
    textOf(path) {
      const absolute = childOf(workspace.root, path);
      return workspace.isFile(absolute) ? (workspace.read(absolute)?.text ?? '') : '';
    },
  };
}

/** The config as it was. One that could not be used then checked nothing, so nothing is looser now. */
function earlierConfig(workspace: Workspace, { folder, config }: Session, caveats: string[]): ConfigInUse {
  const { named } = config;
  if (named !== undefined && !isInside(workspace.root, absolutePath(named))) return config;
  try {
    if (named === undefined) return loadConfig(workspace, folder);
    const file = workspace.read(absolutePath(named));
    return { path: config.path, config: file ? parseConfig(file.bytes, named) : {} };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    caveats.push(`The earlier config is not compared, since it has a fault: ${error.message}.`);
    return config;
  }
}

/** Audits the checkout and a commit, both with the current config. Without a commit, the other side is empty. */
export function revisionSides(session: Session, tree: TrackedTree, commit: string | undefined, against: string): Sides {
  const { cwd, settings } = session;
  const revision = atRevision(tree, commit);
  const workspace = tree.workspace.on(tree.workspace.fileSystem, { revisions: { base: commit } });
  const earlier = runAudit(revision.workspace, cwd, { ...settings, otherSide: workspace });
  const audit = runAudit(workspace, cwd, {
    ...settings,
    otherSide: revision.workspace,
    earlier: earlierOf(earlier, revision),
  });

  const caveats: string[] = [];
  const after = record(audit, session.config);
  const start = startsOf(after);
  const recorded = record(
    earlier,
    earlierConfig(revision.workspace, session, caveats),
    (harness, folder) => start(folder, harness)?.tokenizer,
  );
  const before = withOldLosses(recorded, audit, {
    ageIn: (log) => (commit === undefined ? undefined : ageOfCommit(log, commit)),
    hadLineOf: ({ file, line }) =>
      !!file &&
      revision.workspace.isFile(file.real) &&
      !!revision.workspace.read(file.real)?.text.includes(file.lines.textOf(line).trim()),
  });
  const shown = (paths: Iterable<string>) =>
    listOf(
      [...paths].map((path) => workspace.display(path)),
      5,
    );
  if (revision.unfetched.size > 0) {
    throw new InputError(
      `this partial clone lacks ${shown(revision.unfetched)} as of ${against}, and ctxtare never fetches; fetch what it needs with: git diff --stat ${commit}`,
    );
  }
  if (commit === undefined)
    caveats.push('This repository has no commit yet, so every finding is new and no growth limit applies.');
  if (revision.movedSubmodules.length > 0)
    caveats.push(
      `Changes inside the submodule ${shown(revision.movedSubmodules)} are not compared: both sides use what is checked out.`,
    );
  return { before, after, audit, caveats, isFirst: commit === undefined };
}
