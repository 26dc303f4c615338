import { numberAt, stringAt } from '../../text/collections';
import type { Context } from '../context';
import type { Start } from '../harness';
import { Ledger } from '../ledger';
import { CodexConfig } from './config';
import { DEFAULT_MODEL } from './default-model';
import { loadConfiguredInstructions, loadInstructions } from './instructions';
import { loadMcpServers, noteUnrecorded } from './mcp';
import { loadSkills } from './skills';
import { loadApprovedCommands, loadSubagents } from './subagents';

/** The models of the bundled catalogue, which go by prefix, and those of them with another window. */
const CATALOGUE = /^(?:gpt-(?:5\.[56]|6|daybreak)|codex-auto-review)/;
const OLDER_MODEL = /^gpt-5\.5/;
const WINDOWS: Record<string, number> = {
  'gpt-6.2-sol': 500_000,
  'gpt-6.1-sol': 500_000,
  'gpt-6.1-terra': 500_000,
  'gpt-daybreak-red-latest': 372_000,
};

/** Recorded sizes, in characters: the base prompt, and tools, permissions, environment and the words around the skills. */
const BUILT_IN = {
  current: { prompt: 18_141, rest: 34_800 },
  older: { prompt: 21_299, rest: 12_800 },
  unknown: { prompt: 16_979, rest: 22_200 },
};

export function isTrusted(start: Start): boolean {
  return new CodexConfig(new Ledger(start)).isTrusted;
}

export function load(start: Start): Context {
  const ledger = new Ledger(start);
  const config = new CodexConfig(ledger);
  const name = start.model?.name ?? stringAt(config.value('model')) ?? DEFAULT_MODEL.name;
  const chosen = ledger.chooseModel({ ...DEFAULT_MODEL, name });
  const window =
    start.window ?? numberAt(config.value('model_context_window')) ?? numberAt(WINDOWS, name) ?? chosen.window;
  const model = { ...chosen, window };

  const replacesPrompt = loadConfiguredInstructions(ledger, config);
  loadApprovedCommands(ledger, config);
  loadSubagents(ledger, config, OLDER_MODEL.test(name));
  loadMcpServers(ledger, config, CATALOGUE.test(name));
  const skills = ledger.once(['codex', model, config.home, config.chain[0], config.isTrusted], (own) =>
    loadSkills(own, config, model),
  );
  loadInstructions(ledger, config);
  noteUnrecorded(ledger, config);
  const { prompt, rest } = BUILT_IN[OLDER_MODEL.test(name) ? 'older' : CATALOGUE.test(name) ? 'current' : 'unknown'];
  return ledger.close(model, (replacesPrompt ? 0 : prompt) + rest + skills.builtIn, skills.listing);
}
