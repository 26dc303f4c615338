import { type Measurement, measure } from '../../audit/run/measure';
import { InputError } from '../../errors';
import { modelOrAny } from '../../harnesses/any-model';
import type { Entry, EntryKind, Unmeasured } from '../../harnesses/context';
import { sentText } from '../../harnesses/sent-text';
import { cached, uniqueBy } from '../../text/collections';
import { maskSecrets } from '../../text/secrets';
import { shorten } from '../../text/words';
import type { Tokenizer, TokenizerId } from '../../tokens';
import { relative } from '../../workspace/paths';
import { chatApi } from '../agents/apis/chat';
import { agentVersion, captureRequest, type Installation } from '../agents/capture';
import type { ModelRequest } from '../agents/mock';
import { removePrograms } from '../agents/settings';
import { withThrowAwayFolder } from '../sandbox/lend-folder';
import { compareRequest, type DifferenceType, type Mismatch } from './compare';
import { comparedLines, LinePool, proseOf } from './lines';
import type { VerifyPlan } from './plan';
import { textSourcesIn } from './sources';
import { Stage } from './stage';

export interface Difference {
  type: DifferenceType;
  /** Null for text that is in none of the copied files. */
  path: string | null;
  line?: number;
  kind?: EntryKind;
  extent: Mismatch['extent'];
  tokens: number;
  /** An excerpt of the first line that differs, from each side that has it. */
  predicted?: string;
  sent?: string;
}

export interface Verification {
  harness: string;
  label: string;
  version: string;
  /** The release that the prediction was recorded from. */
  recordedVersion: string | undefined;
  model: string | undefined;
  tokenizer: { id: TokenizerId; exact: boolean };
  matches: boolean;
  /** How many predicted entries were held against the request. */
  entries: number;
  /** `request` is all of it; `builtIn`, the request from an empty repository; `added`, their difference. */
  tokens: { predicted: number; added: number; builtIn: number; request: number };
  differences: Difference[];
  unchecked: Unmeasured[];
}

/** What the agent sends from an empty repository. */
interface Reference {
  prose: string;
  whole: string;
}

/** What several checks with the same programs can share, to spare runs. */
export class Runs {
  readonly versions = new Map<string, Promise<string>>();
  readonly references = new Map<string, Promise<Reference>>();

  constructor(readonly options: Omit<Installation, 'program'>) {}
}

const EXCERPT_LENGTH = 100;
const LEAD_IN = 30;

async function versionOf(installation: Installation): Promise<string> {
  const found = await agentVersion(installation);
  if (!found.ok) throw new InputError(found.reason);
  return found.version;
}

async function capture(plan: VerifyPlan, stage: Stage, runs: Runs): Promise<ModelRequest> {
  const { agent, program, trusted } = plan;
  // An agent that is tied to no maker is given a mock provider, which must take the name of the user's model.
  const { name } = plan.audit.context.model;
  const model = plan.model ?? (agent.api === chatApi && name !== modelOrAny().name ? name : undefined);
  const { sandbox, cwd, home, env } = stage;
  const result = await captureRequest(agent, { ...runs.options, program, sandbox, cwd, home, env, model, trusted });
  if (!result.ok) throw new InputError(result.reason.replaceAll(sandbox.path, ''));
  return result.request;
}

function predict(plan: VerifyPlan, stage: Stage): Measurement {
  return measure(stage.open(), stage.cwd, plan.audit.harness, { target: plan.model });
}

function wholeOf({ text, tools }: ModelRequest): string {
  return `${text}\n${JSON.stringify(tools.map(({ definition }) => definition))}`;
}

function referenceFor(plan: VerifyPlan, switches: [string, string][], runs: Runs): Promise<Reference> {
  return withThrowAwayFolder(async (sandbox) => {
    const stage = new Stage(sandbox, plan);
    await stage.fillWith(switches);
    const request = await capture(plan, stage, runs);
    // A launcher may put instruction files in place as it starts. Their text is not the agent's own.
    const prose = new LinePool(comparedLines(proseOf(request)));
    const { context } = predict(plan, stage);
    const entries = context.entries.filter(({ file }) => file !== undefined);
    for (const line of comparedLines(sentText(entries))) prose.take(line);
    return { prose: stage.withStandIns(prose.rest.join('\n')), whole: stage.withStandIns(wholeOf(request)) };
  });
}

/** The part of `line` around the place where it parts from `other`. */
function excerpt(line: string | undefined, other = ''): string | undefined {
  if (line === undefined) return undefined;
  const [text, compared] = [maskSecrets(line), maskSecrets(other)];
  let same = 0;
  while (same < text.length && text[same] === compared[same]) same++;
  return shorten(same > LEAD_IN * 2 ? `…${text.slice(same - LEAD_IN)}` : text, EXCERPT_LENGTH);
}

function toDifference({ type, path, file, kind, extent, lines, instead }: Mismatch, tokenizer: Tokenizer): Difference {
  const offset = file?.text.indexOf(lines[0] ?? '') ?? -1;
  // Text of no known origin comes mixed with headers, and its longest line tells most.
  const shown = path === undefined ? lines.toSorted((a, b) => b.length - a.length)[0] : lines[0];
  const [predicted, sent] = type === 'unexpected' ? [undefined, shown] : [shown, instead];
  return {
    type,
    path: path ?? null,
    line: offset === -1 ? undefined : file?.lines.lineAt(offset),
    kind,
    extent,
    tokens: tokenizer.count(lines.join('\n')),
    predicted: excerpt(predicted, sent),
    sent: excerpt(sent, predicted),
  };
}

const residentIn = ({ context }: Measurement) =>
  context.entries.filter((entry) => entry.class === 'resident' && entry.kind !== 'framing');

/** What the audit speaks of and this check cannot: programs, and whatever loads otherwise in the copy. */
function uncheckedOf(original: Measurement, copy: Measurement): Unmeasured[] {
  const keyOf = ({ kind, name, path }: Entry) => (kind === 'memory' ? kind : `${kind} ${name ?? path}`);
  const inCopy = new Set(residentIn(copy).map(keyOf));
  const { servers, hooks, unmeasured } = original.context;
  const programs = [...servers.map(({ name }) => `mcp:${name}`), ...hooks.map(({ event }) => `hook:${event}`)];
  const lost = residentIn(original).filter((entry) => !inCopy.has(keyOf(entry)));
  return uniqueBy(
    [
      ...programs.map((name) => ({ name, reason: 'programs are switched off' })),
      ...unmeasured.map(({ name, reason }) => ({ name, reason: maskSecrets(reason) })),
      ...lost.map(({ path }) => ({
        name: path,
        reason: 'it does not load in the copy, which has longer paths and no credentials',
      })),
    ],
    ({ name }) => name,
  );
}

/** Starts the agent in a copy and in an empty repository, and holds its first request against the prediction. */
export async function verify(plan: VerifyPlan, runs: Runs): Promise<Verification> {
  const { agent, program, model, audit, workspace } = plan;
  const version = await cached(runs.versions, program, () => versionOf({ ...runs.options, program }));
  return withThrowAwayFolder(async (sandbox) => {
    const stage = new Stage(sandbox, plan);
    await stage.fill();
    removePrograms(agent, stage);
    const prediction = predict(plan, stage);
    const request = await capture(plan, stage, runs);

    const switches = stage.switches();
    const key = JSON.stringify([
      [
        program,
        model,
        audit.context.model.name,
        relative(workspace.root, plan.cwd),
        stage.withStandIns(JSON.stringify(stage.env)),
      ],
      [
        workspace.locate(`${workspace.root}/.git`).type,
        switches.map(([path, text]) => [workspace.display(path), text]),
      ],
    ]);
    const reference = await cached(runs.references, key, () =>
      referenceFor(plan, switches, runs).catch((error) => {
        // The agent may refuse settings that have lost their texts, and its defaults are the next best.
        if (switches.length === 0 || !(error instanceof InputError)) throw error;
        return referenceFor(plan, [], runs);
      }),
    );

    const { context, tokenizer, harness } = prediction;
    const withStandIns = (text: string) => stage.withStandIns(text);
    const sources = textSourcesIn(stage.open(), context);
    const sent = withStandIns(proseOf(request));
    const mismatches = compareRequest({ context, sent, own: reference.prose, sources, withStandIns });
    const [total, builtIn] = [tokenizer.count(withStandIns(wholeOf(request))), tokenizer.count(reference.whole)];
    return {
      harness: harness.id,
      label: harness.label,
      version,
      recordedVersion: harness.version,
      model: request.model,
      tokenizer: { id: tokenizer.id, exact: tokenizer.exact },
      matches: mismatches.length === 0,
      entries: residentIn(prediction).length,
      tokens: { predicted: audit.total('resident'), added: total - builtIn, builtIn, request: total },
      differences: mismatches.map((mismatch) => toDifference(mismatch, tokenizer)),
      unchecked: uncheckedOf(audit, prediction),
    };
  });
}
