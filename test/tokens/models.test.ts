import { expect, test } from 'vitest';
import { requireModel, resolveModel } from '../../src/tokens/models';

test.each([
  ['opus', 'claude', 1_000_000],
  ['Sonnet', 'claude', 1_000_000],
  ['haiku', 'claude', 1_000_000],
  ['claude-opus-5-6', 'claude', 1_000_000],
  ['claude-opus-4-7', 'claude', 1_000_000],
  ['claude-opus-4-10', 'claude', 1_000_000],
  ['claude-sonnet-5-20270101', 'claude', 1_000_000],
  ['claude-fable-5-1', 'claude', 1_000_000],
  ['claude-sonnet-4.6', 'claude-legacy', 200_000],
  ['claude-sonnet-4-6[1m]', 'claude-legacy', 1_000_000],
  ['claude-haiku-4-5', 'claude-legacy', 200_000],
  ['claude-opus-4-20250514', 'claude-legacy', 200_000],
  ['claude-3-7-sonnet-20250219', 'claude-legacy', 200_000],
  ['anthropic/claude-sonnet-4-5@20250929', 'claude-legacy', 200_000],
  ['us.anthropic.claude-opus-4-7-v1:0', 'claude', 1_000_000],
  ['gpt-6.3-astra', 'o200k', 272_000],
  ['openai/gpt-5-codex', 'o200k', 272_000],
  ['gpt-4.1-mini', 'o200k', 1_047_576],
  ['gpt-4o-2024-08-06', 'o200k', 128_000],
  ['o4-mini', 'o200k', 200_000],
  ['gpt-4-turbo', 'cl100k', 128_000],
  ['gpt-4', 'cl100k', 8_192],
  ['gpt-35-turbo', 'cl100k', 16_385],
  ['gemini-3.1-pro-preview', 'gemini', 1_048_576],
])('%s counts with %s in a window of %d', (name, tokenizer, window) => {
  expect(resolveModel(name)).toEqual({ name, tokenizer, window });
});

test.each(['', 'llama-3', 'claude-opsu', 'opuss', 'gpt-2', 'gpt-five', 'geminii', '[1m]'])('%j is no model', (name) => {
  expect(resolveModel(name)).toBeUndefined();
  expect(() => requireModel(name)).toThrow(`unknown model "${name}"`);
});
