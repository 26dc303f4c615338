import { isRecord } from '../../text/collections';
import { type JsonObject, jsonValueOf } from '../../text/json';

export interface Connection {
  /** Gives the result of a request. `revision` is the protocol revision in use, once there is one. */
  request(method: string, params: JsonObject, revision?: string): Promise<JsonObject>;
  notify(method: string, revision: string): Promise<void>;
  close(): Promise<void>;
}

/** Why a server could not be measured. The message completes "The server …" and holds none of the server's words. */
export class ServerFailure extends Error {
  constructor(
    message: string,
    /** The server's own words, which may hold secrets. */
    readonly words = '',
  ) {
    super(message);
  }
}

/** The server turned one request down, and may accept another. */
export class ServerRefusal extends ServerFailure {
  constructor(
    message: string,
    words = '',
    /** The revisions that it says it supports. */
    readonly supported: unknown = undefined,
  ) {
    super(message, words);
  }
}

/** The server's process started, and ended before it was asked to. */
export class EarlyExit extends ServerFailure {}

/** The JSON-RPC messages in a line or an event. Anything else, such as a log line, holds none. */
export function messagesIn(text: string): JsonObject[] {
  return /^\s*[[{]/.test(text) ? [jsonValueOf(text)].flat().filter(isRecord) : [];
}

export function resultOf(method: string, response: JsonObject): JsonObject {
  if (isRecord(response.result)) return response.result;
  if (!isRecord(response.error)) throw new ServerRefusal(`answered ${method} without a result`);
  const { code, message, data } = response.error;
  throw new ServerRefusal(
    `answered ${method} with ${typeof code === 'number' ? `error ${code}` : 'an error'}`,
    typeof message === 'string' ? message : '',
    isRecord(data) ? data.supported : undefined,
  );
}

/** The answer to a request from the server, which may wait for it. A notification needs none. */
export function answerTo({ id, method }: JsonObject): JsonObject | undefined {
  if (typeof id !== 'string' && typeof id !== 'number') return undefined;
  const result = method === 'ping' ? {} : method === 'roots/list' && { roots: [] };
  return { id, ...(result ? { result } : { error: { code: -32601, message: 'Method not found' } }) };
}

export function encodeMessage(message: JsonObject): string {
  return JSON.stringify({ jsonrpc: '2.0', ...message });
}

/** Gives a function that takes text as it arrives and returns the lines that it completes. */
export function lineSplitter(): (chunk: string) => string[] {
  let unfinished = '';
  return (chunk) => {
    const lines = chunk.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    return lines;
  };
}
