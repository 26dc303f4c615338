import { entriesAt, isRecord, valueAt } from '../../text/collections';
import { maskSecrets, maskSecretsKeepingLines } from '../../text/secrets';
import { credentialsIn, maskOf, secretsInCommand } from '../../text/secrets/known';
import { basename, isAbsolute } from '../../workspace/paths';
import { parseJson, parseToml } from '../../workspace/structured';
import { loadingVariables } from './variables';

/** Gives the place in the copy of an absolute path, and any other text as it is. */
export type Move = (path: string) => string;

const CREDENTIAL_FILE =
  /\/(?:\.(?:ssh|aws|gnupg|kube|docker)\/.*|\.env(?:\.(?!example$|sample$|template$)[^/]+)?|\.(?:envrc|netrc|npmrc|pypirc|pgpass|git-credentials)|\.?credentials(?:\.json)?|(?:mcp-)?auth\.json|(?:mcp-)?oauth[\w-]*\.json|google_accounts\.json|id_(?:rsa|dsa|ecdsa|ed25519)|[^/]+\.(?:pem|key|p12|pfx))$/;

/** Settings that start programs, or that say where and as whom the agent connects. */
const LEFT_OUT = new Set(
  `mcp mcpServers mcp_servers lsp lspServers formatter hooks notify plugin statusLine fileSuggestion otelHeadersHelper
  provider model_provider model_providers headers http_headers environment shell_environment_policy otel telemetry proxy
  forceLoginMethod forceLoginOrgUUID forced_login_method forced_chatgpt_workspace_id openai_base_url chatgpt_base_url
  logged_in_users last_logged_in_user loggedInUsers lastLoggedInUser`.split(/\s+/),
);
/** Maps whose keys are names that users chose, such as a skill called `auth`. */
const BY_NAME = new Set(
  `skillOverrides skillUsage enabledPlugins extraKnownMarketplaces plugins projects agent agents skill task
  profiles`.split(/\s+/),
);
const PROJECT_ANSWERS = ['hasTrustDialogAccepted', 'hasClaudeMdExternalIncludesApproved'];
const PATH_PREFIX = /^(?:!|Read\(\/(?=\/))?/;

export function isCredentialFile(path: string): boolean {
  return CREDENTIAL_FILE.test(path);
}

/** Of Claude Code's state file, which holds the login, only the answers and counts that decide what loads. */
function loadingState(state: unknown): unknown {
  const answersOf = (project: unknown) =>
    Object.fromEntries(PROJECT_ANSWERS.map((key) => [key, valueAt(project, key)]));
  const projects = entriesAt(state, 'projects').map(([folder, project]) => [folder, answersOf(project)]);
  return { projects: Object.fromEntries(projects), skillUsage: valueAt(state, 'skillUsage') };
}

function isLeftOut(key: string, value: unknown): boolean {
  if (LEFT_OUT.has(key)) return true;
  return !isAbsolute(key) && typeof value !== 'number' && credentialsIn({ [key]: JSON.stringify(value) }).length > 0;
}

function scrubText(text: string, move: Move): string {
  const prefix = PATH_PREFIX.exec(text)?.[0] ?? '';
  const masked = maskSecrets(maskOf(secretsInCommand(text))(text));
  return prefix + move(masked.slice(prefix.length));
}

function scrubValue(value: unknown, move: Move, key = ''): unknown {
  if (typeof value === 'string') return scrubText(value, move);
  if (Array.isArray(value)) {
    // Approved commands are saved as they were typed, and an agent would fetch a listed address.
    const kept = key === 'allow' ? [] : value.filter((item) => typeof item !== 'string' || !/^https?:\/\//.test(item));
    return kept.map((item) => scrubValue(item, move));
  }
  if (!isRecord(value) || value instanceof Date) return value;
  if (key === 'env') return loadingVariables(value, move);
  const kept = Object.entries(value).filter(([name, item]) => BY_NAME.has(key) || !isLeftOut(name, item));
  return Object.fromEntries(kept.map(([name, item]) => [move(name), scrubValue(item, move, name)]));
}

/** Writes a settings file anew with changed data. Comments go, but a file that had a syntax error keeps one. */
function rewriteSettings(path: string, text: string, change: (data: unknown) => unknown): string {
  if (text.trim() === '') return '';
  if (path.endsWith('.toml')) {
    const parsed = parseToml(text);
    return parsed.ok ? (require('smol-toml') as typeof import('smol-toml')).stringify(change(parsed.data)) : '[';
  }
  const parsed = parseJson(text, true);
  if (!parsed.ok) return '{';
  return `${parseJson(text).ok ? '' : '// not strict JSON\n'}${JSON.stringify(change(parsed.data), null, 2)}\n`;
}

/** A JSON or TOML settings file without its credentials and programs, and with its absolute paths in the copy. */
export function scrubSettings(path: string, text: string, move: Move): string {
  const isState = basename(path) === '.claude.json';
  return rewriteSettings(path, text, (data) => scrubValue(isState ? loadingState(data) : data, move));
}

function switchesOf(value: unknown): unknown {
  if (typeof value === 'string') return /^[\w.[\]-]+$/.test(value) && !/\.[a-z]+$/i.test(value) ? value : undefined;
  if (Array.isArray(value)) return value.filter((item) => !isRecord(item) && switchesOf(item) !== undefined);
  if (!isRecord(value)) return value;
  const pairs = Object.entries(value)
    .filter(
      ([key]) =>
        !/^(?:agents?|command|default_agent|language|attribution|.*instructions|.*[pP]lugins|.*Marketplaces)$/.test(
          key,
        ),
    )
    .map(([key, item]) => [key, switchesOf(item)]);
  return Object.fromEntries(pairs.filter(([, item]) => item !== undefined));
}

/** Scrubbed settings without any that holds text or names a file. The rest only picks among the agent's own words. */
export function switchesOnly(path: string, text: string): string {
  return rewriteSettings(path, text, switchesOf);
}

/** The lines of a `.env` file that decide what loads. */
export function scrubDotEnv(text: string, move: Move): string {
  const pairs = [...text.matchAll(/^(?:export )?(\w+)=["']?([^"'\r\n]*)/gm)].map(([, name, value]) => [name, value]);
  return Object.entries(loadingVariables(Object.fromEntries(pairs), move))
    .map(([name, value]) => `${name}=${value}\n`)
    .join('');
}

/** Any other file. Bytes stay as they are, whatever the encoding, except for credentials and absolute imports. */
export function scrubDocument(bytes: Buffer, move: Move, masks: boolean): Buffer {
  const asBytes = (path: string) => Buffer.from(move(Buffer.from(path, 'latin1').toString())).toString('latin1');
  const text = bytes.toString('latin1').replace(/(?<=(?<!\w)@)\/[^\s/]+(?=\/)/g, asBytes);
  return Buffer.from(masks ? maskSecretsKeepingLines(text) : text, 'latin1');
}
