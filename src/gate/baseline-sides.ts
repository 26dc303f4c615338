import { type Earlier, reachedTexts } from '../../rules/earlier';
import { runAudit } from '../audit/run/audit';
import type { Session } from '../audit/run/request';
import { detectHarnesses, harnessNamed } from '../audit/run/select-agents';
import { InputError } from '../errors';
import { groupBy } from '../text/collections';
import { compareText, listOf } from '../text/words';
import { readInput } from '../workspace/input';
import { absolutePath, basename, childOf, dirname } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import { type Baseline, parseBaseline } from './baseline';
import type { Sides } from './compare';
import { startsOf } from './growth';
import { withOldLosses } from './old-losses';
import { hashOfText, record } from './record';

/** Why two runs cannot be compared. */
function mismatch(before: Baseline, after: Baseline): string | undefined {
  const recorded = new Set(before.agents.map(({ harness }) => harness));
  const agents = after.detected ? after.agents.filter(({ harness }) => recorded.has(harness)) : after.agents;
  const list = (own: Baseline['agents'], key: 'harness' | 'tokenizer') =>
    own
      .toSorted((a, b) => compareText(a.harness, b.harness))
      .map((agent) => agent[key])
      .join(', ');
  for (const key of ['harness', 'tokenizer'] as const) {
    if (list(before.agents, key) !== list(agents, key))
      return `with another ${key}: ${list(before.agents, key) || 'none'}, where this run has ${list(agents, key)}`;
  }
  if (before.scope !== after.scope)
    return `for another kind of audit: ${before.scope}, where this run has ${after.scope}`;
  return before.cwd === after.cwd
    ? undefined
    : `from another working folder: ${before.cwd}, where this run has ${after.cwd}`;
}

/** A baseline holds no text, so a file that has left its place is looked for by its hash, under a like name. */
function earlierOf({ reached = [], cwd }: Baseline, workspace: Workspace): Earlier {
  const stemOf = (path: string) =>
    basename(path)
      .toLowerCase()
      .replace(/(?<=.)\..*/, '');
  const textAt = (path: string) => {
    const absolute = childOf(workspace.root, path);
    return workspace.isFile(absolute) ? workspace.read(absolute)?.text : undefined;
  };
  const known = new Set(reached.map(({ path }) => path));
  const gone = reached.filter(({ path }) => textAt(path) === undefined);
  const stems = new Set(gone.flatMap(({ path }) => [stemOf(path), stemOf(dirname(`/${path}`))]));
  const alike =
    gone.length === 0 ? [] : workspace.tree.files.filter((path) => !known.has(path) && stems.has(stemOf(path)));
  const byHash = groupBy(alike, (path) => hashOfText(textAt(path) ?? ''));
  const moved = new Map(gone.map(({ path, hash }) => [path, byHash.get(hash)?.[0]]));
  return {
    reachedBy(agent) {
      if (workspace.display(agent.cwd) !== cwd) return [];
      const now = new Set(reachedTexts(agent).map(({ path }) => path));
      return reached
        .filter(({ path, harnesses }) => harnesses.includes(agent.harness.id) && !now.has(path))
        .flatMap(({ path }) => {
          const text = textAt(moved.get(path) ?? path);
          return text === undefined ? [] : { path, text };
        });
    },
    changed: [...moved.values()].filter((path) => path !== undefined),
    textOf: () => '',
  };
}

/** Audits the checkout as the baseline was made, with any agent that has come into use since. */
export function baselineSides(session: Session, name: string): Sides {
  const { workspace, cwd, settings } = session;
  const before = parseBaseline(readInput(name), name);
  const recorded = before.agents.map(({ harness }) => harness);
  const shown = detectHarnesses(workspace, cwd).map(({ id }) => id);
  // Detected agents are left to be detected again, since naming one can raise its findings, and each folder has its own.
  const isGone = (id: string) => !shown.includes(id) && harnessNamed(id).evidence !== 'declared';
  const agents = before.detected
    ? { detectedHarnesses: recorded.some(isGone) ? [...recorded, ...shown] : undefined }
    : { harnesses: settings.harnesses ?? recorded };
  const audit = runAudit(workspace, cwd, { ...settings, ...agents, earlier: earlierOf(before, workspace) });

  // A model that the repository's own settings select is counted as the recorded one was.
  const start = startsOf(before);
  const isChosen = settings.tokenizer !== undefined || settings.target !== undefined;
  const after = record(audit, session.config, (harness, folder) =>
    isChosen ? undefined : start(folder, harness)?.tokenizer,
  );
  const problem = mismatch(before, after);
  if (problem) throw new InputError(`the baseline ${name} was made ${problem}`);

  const unrecorded = after.agents
    .filter(({ harness }) => !recorded.includes(harness))
    .map(({ harness }) => harnessNamed(harness).label);
  const caveats = [
    unrecorded.length > 0 &&
      `The baseline does not have ${listOf(unrecorded)}, so no growth is known there. Record it again with --baseline.`,
    before.edition === undefined &&
      'The baseline is from an earlier release and has only totals. Record it again with --baseline to compare files, servers and the config too.',
  ];
  // A baseline holds no commit, so it dates from the one that last changed it.
  const known = withOldLosses(before, audit, {
    ageIn(log) {
      const step = log.changesTo(workspace.display(absolutePath(name)))[0]?.step;
      return step && log.ageOf(step) + 1;
    },
    hadLineOf: ({ file, path }) =>
      !!before.reached?.some((own) => own.path === path && own.hash === hashOfText(file?.text ?? '')),
  });
  return { before: known, after, audit, caveats: caveats.filter((caveat) => caveat !== false) };
}
