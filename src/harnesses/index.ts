import { claude } from './claude';
import { codex } from './codex';
import { gemini } from './gemini';
import type { Harness } from './harness';

/** In the order in which signs of them count: the first that a repository shows is audited in full. */
export const HARNESSES: readonly Harness[] = [claude, codex, gemini];
