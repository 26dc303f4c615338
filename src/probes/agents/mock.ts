import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { isRecord, stringAt } from '../../text/collections';
import { type JsonObject, jsonValueOf } from '../../text/json';
import type { ModelApi, RequestParts } from './apis/api';

/** What an agent sent to its model. */
export interface ModelRequest extends RequestParts {
  model: string | undefined;
  /** The system texts and the messages, in order. Tools are not in it. */
  text: string;
  /** The JSON body, as it came. */
  raw: string;
}

function requestOf(api: ModelApi, path: string, body: JsonObject, raw: string): ModelRequest {
  const parts = api.partsOf(body);
  const text = [...parts.system, ...parts.messages.map((message) => message.text)].join('\n\n');
  return { ...parts, model: stringAt(body, 'model') ?? /\/models\/([^:/]+)/.exec(path)?.[1], text, raw };
}

/** Serves a mock model on loopback while `use` runs. `answer` is called for main requests alone. */
export async function withMockModel<T>(
  api: ModelApi,
  answer: (request: ModelRequest) => string,
  use: (url: string) => Promise<T>,
): Promise<T> {
  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = request.url?.split('?')[0] ?? '';
    const raw = await readText(request);
    const body = jsonValueOf(raw);
    const reply =
      isRecord(body) && api.reply(path, body, api.isMain(path, body) ? answer(requestOf(api, path, body, raw)) : 'OK');
    if (reply) response.writeHead(200, { 'content-type': reply.contentType }).end(reply.body);
    // 426 makes an agent give up on WebSockets at once and use plain HTTP.
    else response.writeHead(request.headers.upgrade ? 426 : 404).end();
  }

  const server = createServer((request, response) => {
    serve(request, response).catch((error) => response.destroy(error));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
