import { modelOrAny } from '../any-model';
import type { Context } from '../context';
import type { Start } from '../harness';
import { Ledger } from '../ledger';
import { loadSkills, loadSubagents } from './listings';
import { loadMcpServers, noteHooks } from './programs';
import { loadRuleFiles } from './rule-files';

export function load(start: Start): Context {
  const ledger = new Ledger(start);
  loadRuleFiles(ledger);
  ledger.once(['cursor'], loadSkills);
  loadSubagents(ledger);
  loadMcpServers(ledger);
  noteHooks(ledger);
  if (start.workspace.home)
    ledger.noteUnmeasured('user and team rules', 'Cursor keeps them in its settings and its dashboard, not in files');
  return ledger.close(ledger.chooseModel(modelOrAny()), undefined);
}
