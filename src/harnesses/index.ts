import { claude } from './claude';
import { codex } from './codex';
import { copilot } from './copilot';
import { cursor } from './cursor';
import { gemini } from './gemini';
import { generic } from './generic';
import type { Harness } from './harness';
import { opencode } from './opencode';

/** In the order in which signs of them count: the first that a repository shows is audited in full. */
export const HARNESSES: readonly Harness[] = [claude, codex, gemini, cursor, copilot, opencode, generic];
