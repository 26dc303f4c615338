import { version } from '../../../package.json';
import type { McpTool } from '../../harnesses/programs';
import { isRecord } from '../../text/collections';
import type { JsonObject } from '../../text/json';
import { formatNumber } from '../../text/words';
import { type Connection, ServerFailure, ServerRefusal } from './connection';

const HANDSHAKE_REVISION = '2025-11-25';
const STATELESS_REVISION = '2026-07-28';
const CLIENT = { name: 'ctxtare', version };
const MOST_PAGES = 1000;

/** A server that is ready for requests. */
export interface McpSession {
  instructions: string | undefined;
  declaresTools: boolean;
  request(method: string, params: JsonObject): Promise<JsonObject>;
}

export type Opening = (connection: Connection, capabilities: JsonObject) => Promise<McpSession>;

function sessionOf({ instructions, capabilities }: JsonObject, request: McpSession['request']): McpSession {
  return {
    instructions: typeof instructions === 'string' ? instructions : undefined,
    declaresTools: isRecord(capabilities) && capabilities.tools !== undefined,
    request,
  };
}

function isRevision(value: unknown): value is string {
  return typeof value === 'string' && /^[\w.-]{1,40}$/.test(value);
}

/** Tries `preferred`, and then once more with a revision of the same kind that the server names in its refusal. */
async function negotiate(preferred: string, open: (revision: string) => Promise<McpSession>): Promise<McpSession> {
  try {
    return await open(preferred);
  } catch (error) {
    const offered = error instanceof ServerRefusal && Array.isArray(error.supported) ? error.supported : [];
    const isStateless = (revision: string) => revision > HANDSHAKE_REVISION;
    const other = offered.filter(isRevision).find((revision) => isStateless(revision) === isStateless(preferred));
    if (other === undefined) throw error;
    return open(other);
  }
}

/** The revisions up to 2025: `initialize`, then a notification. */
export const openWithHandshake: Opening = (connection, capabilities) =>
  negotiate(HANDSHAKE_REVISION, async (protocolVersion) => {
    const result = await connection.request('initialize', { protocolVersion, capabilities, clientInfo: CLIENT });
    if (result.protocolVersion === undefined && result.capabilities === undefined) {
      throw new ServerRefusal('answered initialize without a protocol version');
    }
    const revision = isRevision(result.protocolVersion) ? result.protocolVersion : protocolVersion;
    await connection.notify('notifications/initialized', revision);
    return sessionOf(result, (method, params) => connection.request(method, params, revision));
  });

/** The revisions from 2026: `server/discover`, and the client's details on every request. */
export const openStateless: Opening = (connection, capabilities) =>
  negotiate(STATELESS_REVISION, async (revision) => {
    const _meta = {
      'io.modelcontextprotocol/protocolVersion': revision,
      'io.modelcontextprotocol/clientCapabilities': capabilities,
      'io.modelcontextprotocol/clientInfo': CLIENT,
    };
    const request: McpSession['request'] = (method, params) =>
      connection.request(method, { ...params, _meta }, revision);
    const result = await request('server/discover', {});
    if (result.supportedVersions === undefined && result.capabilities === undefined) {
      throw new ServerRefusal('answered server/discover without its versions');
    }
    return sessionOf(result, request);
  });

function toolOf(item: unknown): McpTool {
  if (!isRecord(item) || typeof item.name !== 'string') throw new ServerFailure('listed a tool without a name');
  return {
    name: item.name,
    ...(typeof item.description === 'string' && { description: item.description }),
    ...(item.inputSchema !== undefined && { inputSchema: item.inputSchema }),
    ...(isRecord(item._meta) && { _meta: item._meta }),
  };
}

export async function listTools(session: McpSession): Promise<McpTool[]> {
  const pages: McpTool[][] = [];
  const cursors = new Set<unknown>();
  let params: JsonObject = {};
  while (pages.length < MOST_PAGES) {
    const { tools, nextCursor } = await session.request('tools/list', params).catch((error): JsonObject => {
      if (error instanceof ServerRefusal && !session.declaresTools && pages.length === 0) return { tools: [] };
      throw error;
    });
    if (tools === undefined && !session.declaresTools && pages.length === 0) return [];
    if (!Array.isArray(tools)) throw new ServerFailure('answered tools/list without a list of tools');
    pages.push(tools.map(toolOf));
    // An empty string is a cursor like any other.
    if (nextCursor === undefined || nextCursor === null) return pages.flat();
    if (cursors.has(nextCursor)) throw new ServerFailure('pages without end: tools/list repeated a cursor');
    cursors.add(nextCursor);
    params = { cursor: nextCursor };
  }
  throw new ServerFailure(`pages without end: tools/list went past ${formatNumber(MOST_PAGES)} pages`);
}
