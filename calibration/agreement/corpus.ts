import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { initRepository } from '../../src/probes/git';
import { bytesOf, takeSnapshot, writeSnapshot } from '../../src/probes/sandbox/snapshot';
import { isRecord } from '../../src/text/collections';
import { openWorkspace } from '../../src/workspace/open';
import { parseJson, parseToml } from '../../src/workspace/structured';
import type { Trial } from './trial';

const PROGRAM_FILE =
  /(?:^|\/)(?:\.?mcp\.json|hooks\.json|\.github\/(?:hooks|extensions)\/.*|\.opencode\/(?:plugin|tool)s?\/.*)$/;
const SETTINGS_FILE =
  /(?:^|\/)(?:\.(?:claude|codex|gemini|github\/copilot)\/(?:settings.*|config)|opencode)\.(?:jsonc?|toml)$/;
const PROGRAM_KEYS =
  'hooks mcp mcpServers mcp_servers notify plugin plugins enabledPlugins extraKnownMarketplaces statusLine';
const INSTRUCTIONS = /\/(?:CLAUDE|AGENTS|GEMINI)\.md$/;

/** Undefined for a file that cannot be parsed, and so cannot be cleared. */
function withoutPrograms(name: string, text: string): string | undefined {
  const isToml = name.endsWith('.toml');
  const parsed = isToml ? parseToml(text) : parseJson(text, true);
  if (!parsed.ok || !isRecord(parsed.data)) return undefined;
  const kept = Object.entries(parsed.data).filter(([key]) => !PROGRAM_KEYS.split(' ').includes(key));
  return (isToml ? (require('smol-toml') as typeof import('smol-toml')) : JSON).stringify(Object.fromEntries(kept));
}

/** The deepest folder that has instructions of its own. */
function deepestFolder(folder: string): string | undefined {
  const { files } = openWorkspace(folder, { global: false }).tree;
  const folders = files.filter((path) => INSTRUCTIONS.test(path) && !path.startsWith('.')).map(dirname);
  return folders.sort().sort((a, b) => b.split('/').length - a.split('/').length)[0];
}

function trialOf(name: string, folder: string, cwd: string): Trial {
  return {
    name: cwd ? `${name}/${cwd}` : name,
    group: cwd ? 'subfolders' : 'repositories',
    async build(sandbox) {
      const snapshot = takeSnapshot(openWorkspace(folder, { global: false }));
      for (const [path, entry] of snapshot) {
        if (PROGRAM_FILE.test(path)) snapshot.delete(path);
        if (!SETTINGS_FILE.test(path) || entry.type === 'link') continue;
        const text = withoutPrograms(path, bytesOf(entry).toString());
        if (text === undefined) snapshot.delete(path);
        else snapshot.set(path, { type: 'bytes', bytes: Buffer.from(text), executable: false });
      }
      const root = writeSnapshot(snapshot, sandbox, 'repo');
      // The check commits its own copy, which is the only one that an agent sees.
      await initRepository(root);
      return { cwd: join(root, cwd), home: sandbox.makeFolder('home'), env: {} };
    },
  };
}

/** Each repository in a corpus folder without its MCP servers, hooks and plugins; if asked, from a subfolder too. */
export function corpusTrials(corpus: string, withSubfolders: boolean): Trial[] {
  const names = readdirSync(corpus).filter((name) => existsSync(join(corpus, name, '.git')));
  return names.sort().flatMap((name) => {
    const folder = join(corpus, name);
    const subfolder = withSubfolders ? deepestFolder(folder) : undefined;
    return [trialOf(name, folder, ''), ...(subfolder ? [trialOf(name, folder, subfolder)] : [])];
  });
}
