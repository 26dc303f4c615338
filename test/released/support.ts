import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import demo from '../../fixtures/released/tree.json';
import { PROJECT, sandbox } from '../support/sandbox';

export const stored = (name) => readFileSync(join(PROJECT, 'fixtures/released', name), 'utf8');

/** The repository from which the release wrote its files, with two transcripts beside it. */
export function releasedTree(more = {}) {
  const transcript = (name) => readFileSync(join(PROJECT, 'fixtures/transcripts', name));
  const box = sandbox({
    ...demo,
    '../claude.jsonl': transcript('claude/tools-skill-mcp.jsonl'),
    '../codex.jsonl': transcript('codex/rollout.jsonl'),
    ...more,
  });
  box.git('remote', 'add', 'origin', 'https://forge.test/fernwood/shop.git');
  box.git('add', '.');
  box.git('commit', '--quiet', '--message', 'Open the shop');
  return box;
}

/** Each key of a JSON value with its type, such as `findings[].line: number`. */
export function keysOf(value, path = '') {
  if (value === null) return [];
  if (Array.isArray(value)) return [...new Set(value.flatMap((item) => keysOf(item, `${path}[]`)))];
  if (typeof value !== 'object') return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, item]) => keysOf(item, path ? `${path}.${key}` : key));
}

/** Each flag in a help text, with `<>` if it takes a value. */
export function flagsIn(help) {
  return [...help.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)( <)?/gm)].flatMap(([, short, long, value]) => [
    ...(short ? [short] : []),
    value ? `${long} <>` : long,
  ]);
}
