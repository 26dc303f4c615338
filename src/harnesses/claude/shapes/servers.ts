import { listAt } from '../../../text/collections';
import { commandLine, filled } from '../../shapes/forms';
import {
  dropped,
  type Fields,
  FLAG,
  map,
  object,
  POSITIVE_COUNT,
  type Shape,
  TEXT,
  TEXT_MAP,
  TEXTS,
  tagged,
} from '../../shapes/shape';

export function server(): Shape {
  const common = { timeout: POSITIVE_COUNT, alwaysLoad: FLAG };
  const oauth = object({ clientId: TEXT, callbackPort: POSITIVE_COUNT });
  const remote = object({ url: TEXT, headers: TEXT_MAP, headersHelper: TEXT, oauth, ...common }, { required: ['url'] });
  return tagged(
    'type',
    {
      stdio: object(
        { command: filled(), args: TEXTS, env: TEXT_MAP, ...common },
        { required: ['command'], forbids: (own) => (listAt(own, 'args').length > 0 ? commandLine(own) : []) },
      ),
      http: remote,
      'streamable-http': remote,
      sse: remote,
      ws: object({ url: TEXT, headers: TEXT_MAP }, { required: ['url'] }),
      sdk: object({}),
    },
    {
      untagged: (value) => ('url' in value && !('command' in value) ? undefined : 'stdio'),
      foreign: { local: 'stdio', remote: 'http' },
    },
  );
}

function servers(): Fields {
  return map(dropped(server()));
}

/** A project's .mcp.json. */
export function serversFile(): Fields {
  const elsewhere = (owner: string) => ({
    problem: `is the key of ${owner}, so no server under it starts`,
    remedy: 'Rename it to `mcpServers`.',
    meant: 'mcpServers',
  });
  return object(
    { mcpServers: servers() },
    { required: ['mcpServers'], mistakes: { servers: elsewhere('VS Code'), mcp: elsewhere('OpenCode') } },
  );
}

export function bareServersFile(): Fields {
  return object({ $schema: TEXT }, { rest: dropped(server()) });
}
