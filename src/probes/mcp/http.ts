import { STATUS_CODES } from 'node:http';
import { unescape as decodePercents } from 'node:querystring';
import { describeError, errorCode } from '../../errors';
import { isRecord } from '../../text/collections';
import type { JsonObject } from '../../text/json';
import { FLOODED, OUTPUT_LIMIT } from '../limits';
import {
  answerTo,
  type Connection,
  encodeMessage,
  lineSplitter,
  messagesIn,
  resultOf,
  ServerFailure,
  ServerRefusal,
} from './connection';

const MOST_REDIRECTS = 5;
const FAREWELL_MS = 1000;

interface Endpoint {
  url: URL;
  headers: Headers;
}

function endpointOf(address: string, declared: Record<string, string>): Endpoint {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new ServerFailure('has no valid http or https URL');
  const headers = new Headers();
  // fetch refuses a URL that holds a login.
  if (url.username || url.password) {
    const login = Buffer.from(decodePercents(`${url.username}:${url.password}`));
    headers.set('authorization', `Basic ${login.toString('base64')}`);
    url.username = '';
    url.password = '';
  }
  for (const [name, value] of Object.entries(declared)) {
    try {
      headers.set(name, value);
    } catch {
      throw new ServerFailure('has a header that HTTP does not allow', name);
    }
  }
  return { url, headers };
}

/** Follows redirects within the origin alone: the user agreed to that one, and the headers hold credentials. */
async function fetchFromOrigin(start: URL, init: RequestInit): Promise<Response> {
  for (let url = start, redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const response = await fetch(url, { ...init, redirect: 'manual' });
    const location = response.headers.get('location');
    if (location === null || response.status < 300 || response.status >= 400) return response;
    await response.body?.cancel();
    url = new URL(location, url);
    if (url.origin !== start.origin) throw new ServerFailure('redirects to another origin, which is not followed');
  }
  throw new ServerFailure('redirects without end');
}

async function* eventsIn(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  const linesOf = lineSplitter();
  let data: string[] = [];
  for await (const chunk of chunks) {
    for (const line of linesOf(chunk)) {
      if (line.startsWith('data:')) data.push(line.slice('data:'.length));
      if (line.trim() !== '' || data.length === 0) continue;
      yield data.join('\n');
      data = [];
    }
  }
}

function statusFailure(method: string, status: number, error?: unknown): ServerFailure {
  const summary = `answered ${method} with HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trimEnd();
  if (status === 401 || status === 403) return new ServerFailure(`${summary}; it needs credentials or a sign-in`);
  const { message, data } = isRecord(error) ? error : ({} as JsonObject);
  return new ServerRefusal(
    summary,
    typeof message === 'string' ? message : '',
    isRecord(data) ? data.supported : undefined,
  );
}

/** Talks to a streamable HTTP server. `deadline` aborts with the words for a time-out. */
export function connectHttp(address: string, declared: Record<string, string>, deadline: AbortSignal): Connection {
  const endpoint = endpointOf(address, declared);
  const open = new AbortController();
  deadline.addEventListener('abort', () => open.abort());
  let session: { id: string; revision?: string } | undefined;
  let lastId = 0;
  let size = 0;

  function headersFor(revision?: string): Headers {
    const headers = new Headers(endpoint.headers);
    if (revision) headers.set('mcp-protocol-version', revision);
    if (session) headers.set('mcp-session-id', session.id);
    return headers;
  }

  function post(message: JsonObject, revision?: string): Promise<Response> {
    const headers = headersFor(revision);
    headers.set('content-type', 'application/json');
    headers.set('accept', 'application/json, text/event-stream');
    if (typeof message.method === 'string') headers.set('mcp-method', message.method);
    return fetchFromOrigin(endpoint.url, {
      method: 'POST',
      headers,
      body: encodeMessage(message),
      signal: open.signal,
    });
  }

  async function tell(message: JsonObject, revision?: string): Promise<void> {
    await (await post(message, revision)).body?.cancel();
  }

  async function* textOf(response: Response): AsyncGenerator<string> {
    const decoder = new TextDecoder();
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > OUTPUT_LIMIT) throw new ServerFailure(FLOODED);
      yield decoder.decode(chunk, { stream: true });
    }
  }

  async function* messagesOf(response: Response): AsyncGenerator<JsonObject> {
    if (response.headers.get('content-type')?.toLowerCase().startsWith('text/event-stream')) {
      for await (const event of eventsIn(textOf(response))) yield* messagesIn(event);
      return;
    }
    let body = '';
    for await (const chunk of textOf(response)) body += chunk;
    yield* messagesIn(body);
  }

  async function exchange(method: string, params: JsonObject, revision?: string): Promise<JsonObject> {
    const id = ++lastId;
    const response = await post({ id, method, params }, revision);
    const sessionId = response.headers.get('mcp-session-id');
    if (method === 'initialize' && response.ok && sessionId) session = { id: sessionId };
    for await (const message of messagesOf(response)) {
      if (!response.ok) throw statusFailure(method, response.status, message.error);
      if (message.method === undefined && (message.id === id || message.id === null)) return resultOf(method, message);
      const answer = message.method === undefined ? undefined : answerTo(message);
      if (answer) await tell(answer, revision);
    }
    throw response.ok ? new ServerRefusal(`sent no MCP answer to ${method}`) : statusFailure(method, response.status);
  }

  function explain(error: unknown): never {
    if (error instanceof ServerFailure) throw error;
    if (deadline.aborted) throw new ServerFailure(deadline.reason);
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw new ServerFailure('could not be reached', describeError(cause) || errorCode(cause));
  }

  return {
    request: (method, params, revision) => exchange(method, params, revision).catch(explain),
    notify(method, revision) {
      if (session) session.revision = revision;
      return tell({ method }, revision).catch(explain);
    },
    async close() {
      open.abort();
      if (!session) return;
      const init = {
        method: 'DELETE',
        headers: headersFor(session.revision),
        signal: AbortSignal.timeout(FAREWELL_MS),
      };
      // A server need not let clients end sessions, and the measurement stands either way.
      await Promise.allSettled([fetchFromOrigin(endpoint.url, init).then((response) => response.body?.cancel())]);
    },
  };
}
