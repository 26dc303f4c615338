import { InputError } from '../errors';
import type { TokenizerId } from './index';

export interface Model {
  name: string;
  tokenizer: TokenizerId;
  /** The context window that the model has in its maker's coding agent, in tokens. */
  window: number;
}

type Traits = Omit<Model, 'name'>;

/** Major and minor as one number that sorts: 4.7 is 407, and 4.10 comes after it. */
function versionOf(major = '0', minor = '0'): number {
  return Number(major) * 100 + Number(minor);
}

const CLAUDE_NAME = /^(?:claude(?:-|$)|(?:opus|opusplan|sonnet|haiku|fable)(?:-|\d|$))/;
/** The version comes before or after the family; a date is too long to pass for a minor version. */
const CLAUDE_VERSION = /(?<!\d)(\d{1,2})(?:[.-](\d{1,2}))?(?!\d)/;

function claude(id: string): Traits | undefined {
  if (!CLAUDE_NAME.test(id)) return undefined;
  const [, major, minor] = CLAUDE_VERSION.exec(id) ?? [];
  const isAlias = /^(?:claude|(?:claude-)?(?:opus|opusplan|sonnet|haiku|fable)(?:-latest)?)$/.test(id);
  if (!major && !isAlias) return undefined;
  // An alias names the newest model of its family. Claude Code gives the 4.6 models 1M only on request.
  const isCurrent = isAlias || versionOf(major, minor) >= 407;
  return isCurrent ? { tokenizer: 'claude', window: 1_000_000 } : { tokenizer: 'claude-legacy', window: 200_000 };
}

function openAi(id: string): Traits | undefined {
  if (id === 'codex' || id === 'gpt') return { tokenizer: 'o200k', window: 272_000 };
  if (/^(?:o[134]|codex-mini)(?:-|$)/.test(id)) return { tokenizer: 'o200k', window: 200_000 };
  if (/^gpt-oss(?:[-:]|$)/.test(id)) return { tokenizer: 'o200k', window: 131_072 };
  if (/^(?:chat)?gpt-4(?:o|\.5)(?:-|$)/.test(id)) return { tokenizer: 'o200k', window: 128_000 };
  if (/^gpt-3\.?5(?:-|$)/.test(id)) return { tokenizer: 'cl100k', window: 16_385 };
  const [, major, minor] = /^gpt-?(\d{1,2})(?:\.(\d{1,2}))?(?:-|$)/.exec(id) ?? [];
  const version = versionOf(major, minor);
  if (version >= 500) return { tokenizer: 'o200k', window: 272_000 };
  if (version === 401) return { tokenizer: 'o200k', window: 1_047_576 };
  if (version !== 400) return undefined;
  return { tokenizer: 'cl100k', window: /turbo|preview/.test(id) ? 128_000 : id.includes('32k') ? 32_768 : 8_192 };
}

function gemini(id: string): Traits | undefined {
  if (/^gemma-4(?:-|$)/.test(id)) return { tokenizer: 'gemini', window: 256_000 };
  return /^(?:auto-)?gemini(?:$|-(?:\d|pro|flash|exp))|^(?:pro|flash(?:-lite)?)$/.test(id)
    ? { tokenizer: 'gemini', window: 1_048_576 }
    : undefined;
}

/** Knows a model by its family and version, so that one released later still resolves. */
export function resolveModel(name: string): Model | undefined {
  const typed = name.trim().toLowerCase();
  const wantsMillion = typed.endsWith('[1m]');
  const id = typed
    .slice(typed.lastIndexOf('/') + 1, wantsMillion ? -'[1m]'.length : undefined)
    .replace(/^(?:[a-z-]+\.)?anthropic\./, '');
  const traits = claude(id) ?? openAi(id) ?? gemini(id);
  if (!traits) return undefined;
  const window = wantsMillion ? Math.max(traits.window, 1_000_000) : traits.window;
  return { name: name.trim(), tokenizer: traits.tokenizer, window };
}

/** The model that a user asked for. */
export function requireModel(name: string): Model {
  const model = resolveModel(name);
  if (model) return model;
  throw new InputError(
    `unknown model "${name}": name a Claude, GPT or Gemini model, such as opus, claude-sonnet-4-6, gpt-5.5 or gemini-3-pro`,
  );
}
