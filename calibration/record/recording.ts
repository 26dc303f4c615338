import { symlinkSync } from 'node:fs';
import { InputError } from '../../src/errors';
import { agentNamed } from '../../src/probes/agents';
import { captureRequest, type Installation } from '../../src/probes/agents/capture';
import { initRepository } from '../../src/probes/git';
import { withThrowAwayFolder } from '../../src/probes/sandbox/lend-folder';
import { type ThrowAwayFolder, temporaryRoot } from '../../src/probes/sandbox/throw-away-folder';
import { dirname } from '../../src/workspace/paths';
import { startingSubagent } from './subagent';

/** What the agent did with a case's markers. */
export interface Outcome {
  loaded: string[];
  notLoaded: string[];
  /** The markers that were sent more than once. */
  repeated?: Record<string, number>;
  /** The agent exited with an error before it sent anything. */
  startupError?: true;
}

/** A small file tree whose texts carry markers. A new case needs no `version` and no outcome. */
export interface Recording extends Partial<Outcome> {
  harness: string;
  version?: string;
  cwd: string;
  /** The folders that are git repositories. */
  git?: string[];
  files: Record<string, string | { base64: string }>;
  symlinks?: Record<string, string>;
  env?: Record<string, string>;
  model?: string;
  trusted?: boolean;
  /** Record the first request of this subagent instead of the agent's own. */
  subagent?: string;
  /** The outcome varies between runs, so a change is no failure. */
  unstable?: boolean;
}

const MARKER = /ZQ\d{4}/g;
/** Paths count against the limits of some listings, so every sandbox's path has the same length. */
const ROOT_LENGTH = 37;
const RANDOM_SUFFIX_LENGTH = 6;
/** The agents whose recordings say how often a marker was sent. */
const COUNTS_REPEATS = ['copilot', 'opencode'];

async function build(recording: Recording, sandbox: ThrowAwayFolder) {
  const slug = sandbox.path.replace(/[^a-zA-Z0-9]/g, '-');
  const expand = (text: string) => text.replaceAll('{ROOT_SLUG}', slug).replaceAll('{ROOT}', sandbox.path);
  for (const folder of recording.git ?? []) await initRepository(sandbox.makeFolder(expand(folder)));
  for (const [name, content] of Object.entries(recording.files)) {
    sandbox.write(expand(name), typeof content === 'string' ? expand(content) : Buffer.from(content.base64, 'base64'));
  }
  for (const [name, target] of Object.entries(recording.symlinks ?? {})) {
    const path = sandbox.inside(expand(name));
    sandbox.makeFolder(dirname(path));
    symlinkSync(expand(target), path);
  }
  const env = Object.fromEntries(Object.entries(recording.env ?? {}).map(([name, value]) => [name, expand(value)]));
  return { cwd: expand(recording.cwd), home: 'home', env };
}

function markersOf({ files, symlinks = {} }: Recording): string[] {
  // Without its NUL bytes, a UTF-16 file shows its markers too.
  const texts = Object.values(files).map((content) =>
    typeof content === 'string'
      ? content
      : Buffer.from(content.base64, 'base64').toString('latin1').replaceAll('\0', ''),
  );
  return [...new Set([...Object.keys(files), ...Object.keys(symlinks), ...texts].join('\n').match(MARKER))].sort();
}

export function outcomeOf(recording: Recording, request: string | undefined): Outcome {
  const counts = markersOf(recording).map((marker) => [marker, (request ?? '').split(marker).length - 1] as const);
  const repeated = COUNTS_REPEATS.includes(recording.harness) ? counts.filter(([, count]) => count > 1) : [];
  return {
    loaded: counts.filter(([, count]) => count > 0).map(([marker]) => marker),
    notLoaded: counts.filter(([, count]) => count === 0).map(([marker]) => marker),
    repeated: repeated.length > 0 ? Object.fromEntries(repeated) : undefined,
    startupError: request === undefined || undefined,
  };
}

/** How an outcome differs from the recorded one, in words. */
export function changesOf(before: Recording, after: Outcome): string[] {
  const times = (outcome: Partial<Outcome>, marker: string) =>
    outcome.repeated?.[marker] ?? (outcome.loaded?.includes(marker) ? 1 : 0);
  const markers = [...new Set([...(before.loaded ?? []), ...after.loaded])].sort();
  const changes = markers
    .filter((marker) => times(before, marker) !== times(after, marker))
    .map((marker) => `${marker} sent ${times(after, marker)}x (was ${times(before, marker)}x)`);
  if (before.startupError === after.startupError) return changes;
  return [after.startupError ? 'it no longer starts' : 'it now starts', ...changes];
}

/** Runs the real agent in a case's tree, hooks and MCP servers included. Undefined if it fails to start. */
export function requestFor(recording: Recording, installation: Installation): Promise<string | undefined> {
  const prefix = 'case-'.padEnd(ROOT_LENGTH - RANDOM_SUFFIX_LENGTH - `${temporaryRoot()}/`.length, 'x');
  return withThrowAwayFolder(async (sandbox) => {
    const { harness, model, trusted } = recording;
    const place = await build(recording, sandbox);
    const options = { ...installation, ...place, sandbox, model, trusted, programs: true };
    const agent = agentNamed(harness);
    const capture = await captureRequest(
      recording.subagent ? startingSubagent(agent, recording.subagent) : agent,
      options,
    );
    if (capture.ok) return capture.request.raw.replaceAll(sandbox.path, '{ROOT}');
    if (capture.exitCode) return undefined;
    throw new InputError(capture.reason);
  }, prefix);
}
