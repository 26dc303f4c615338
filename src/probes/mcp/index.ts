import { describeError } from '../../errors';
import type { McpResult, McpServer, McpTool } from '../../harnesses/programs';
import type { JsonObject } from '../../text/json';
import { credentialsIn, maskOf } from '../../text/secrets/known';
import { secretsOf, settingsOf } from '../describe';
import { type ProbeOptions, timedOut, timerDelay } from '../limits';
import { atMost } from '../process/start';
import { withQuote } from '../quote';
import { type Connection, EarlyExit, ServerFailure, ServerRefusal } from './connection';
import { connectHttp } from './http';
import { listTools, type Opening, openStateless, openWithHandshake } from './session';
import { connectStdio } from './stdio';

/** How long `initialize` may go unanswered before `server/discover` is sent as well. */
const PATIENCE_MS = 1500;

interface Listing {
  instructions?: string;
  tools: McpTool[];
}

async function list(connection: Connection, open: Opening, capabilities: JsonObject): Promise<Listing> {
  try {
    const session = await open(connection, capabilities);
    const tools = await listTools(session);
    return session.instructions === undefined ? { tools } : { instructions: session.instructions, tools };
  } finally {
    await connection.close();
  }
}

/**
 * Opens with `initialize`: servers of the earlier revisions may ignore any other first request or exit on it, while
 * a stateless server refuses it at once. One that exits on either request is started again for the other alone.
 */
async function listInEitherRevision(
  connect: () => Connection,
  capabilities: JsonObject,
  deadline: AbortSignal,
  patienceMs: number,
) {
  let secondTry: Opening | undefined = openStateless;

  const openEither: Opening = async (connection) => {
    const handshake = openWithHandshake(connection, capabilities);
    const unlessRefused = handshake.catch((error) =>
      error instanceof ServerRefusal ? undefined : Promise.reject(error),
    );
    const session = await atMost(patienceMs, unlessRefused);
    secondTry = session ? undefined : openWithHandshake;
    if (session) return session;
    return Promise.any([handshake, openStateless(connection, capabilities)]).catch(({ errors }: AggregateError) => {
      throw errors.find((error) => !(error instanceof ServerRefusal)) ?? errors[0];
    });
  };

  try {
    return await list(connect(), openEither, capabilities);
  } catch (error) {
    if (!(error instanceof EarlyExit) || !secondTry || deadline.aborted) throw error;
    // If this fails too, the revision was not the cause, and the first failure says more.
    return list(connect(), secondTry, capabilities).catch(() => Promise.reject(error));
  }
}

/** Masks the credentials that a server repeats in its texts. Plain settings stay, as the agent would send them. */
function withoutCredentials(listing: Listing, server: McpServer, env: NodeJS.ProcessEnv): Listing {
  const looksGenerated = (value: string) => /^\w[\w.+=:-]{15,}$/.test(value) && /\d/.test(value);
  const named = credentialsIn({ ...env, ...settingsOf(server) });
  const mask = maskOf([...named, ...secretsOf(server).filter(looksGenerated)]);
  try {
    return JSON.parse(JSON.stringify(listing, (_, value) => (typeof value === 'string' ? mask(value) : value)));
  } catch (error) {
    throw error instanceof RangeError ? new ServerFailure('listed a schema that is nested too deeply') : error;
  }
}

/** Starts or contacts a server and lists what it would add to the context. A failure is a result, never an error. */
export async function probeServer(server: McpServer, { timeoutMs, env }: ProbeOptions): Promise<McpResult> {
  const { launch, capabilities = {} } = server;
  if (launch.transport === 'none') return { ok: false, reason: maskOf(server.secrets)(launch.reason) };
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(timedOut(timeoutMs)), timerDelay(timeoutMs));
  const connect = () =>
    launch.transport === 'http'
      ? connectHttp(launch.url, launch.headers, deadline.signal)
      : connectStdio({ ...launch, env: { ...env, ...launch.env } }, deadline.signal);
  try {
    const listing = await listInEitherRevision(
      connect,
      capabilities,
      deadline.signal,
      Math.min(PATIENCE_MS, timeoutMs / 2),
    );
    return { ok: true, ...withoutCredentials(listing, server, env) };
  } catch (error) {
    const mask = maskOf([...secretsOf(server), ...credentialsIn(env)]);
    if (!(error instanceof ServerFailure)) return { ok: false, reason: `the server ${mask(describeError(error))}` };
    return { ok: false, reason: withQuote(`the server ${error.message}`, error.words, mask) };
  } finally {
    clearTimeout(timer);
  }
}
