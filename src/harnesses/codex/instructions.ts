import { numberAt, stringAt, stringsAt, sum } from '../../text/collections';
import { trimRanges } from '../../text/ranges';
import { formatNumber } from '../../text/words';
import { basename, childOf, dirname, isInside, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { keyRange } from '../config-files';
import type { EntryKind } from '../context';
import { encodingFault, faultIn, NEAR_LIMIT, offsetOfByte } from '../faults';
import type { Ledger } from '../ledger';
import { checkUnexpandedImports } from '../mentions';
import { checkNameCase } from '../misplaced';
import { addShadowed } from '../shadowing';
import { filesBelow } from '../walk';
import type { CodexConfig } from './config';

const NAMES = ['AGENTS.override.md', 'AGENTS.md'];
const DEFAULT_LIMIT = 32_768;
// Recorded sizes: the words around the block, and between the user's file and the project's.
const BLOCK_CHARACTERS = 62;
const DIVIDER_CHARACTERS = 21;

interface Found {
  path: string;
  file: SourceFile;
}

function candidatesIn(ledger: Ledger, folder: string, names: readonly string[]): Found[] {
  return names.flatMap((name) => {
    const path = childOf(folder, name);
    const file = ledger.open(path, 'symlinks');
    return file ? { path, file } : [];
  });
}

/** One file per folder is read. Those under a fallback name are another agent's, and no loss. */
function addLosers(ledger: Ledger, winner: Found, candidates: Found[]): void {
  for (const { path, file } of candidates.slice(candidates.indexOf(winner) + 1)) {
    const isEmpty = winner.file.text.trim() === '';
    if (file === winner.file || (!isEmpty && !NAMES.includes(basename(path)))) continue;
    const name = ledger.workspace.display(winner.path);
    addShadowed(ledger, path, file, {
      winner: winner.file,
      cause: `one file per folder is read, and ${name} comes first${isEmpty ? ', even though it is empty' : ''}`,
      remedy: isEmpty ? `Delete ${name}.` : `Copy what still applies into ${name}, or delete that file.`,
      isAccident: isEmpty,
      recording: isEmpty ? 'empty-files' : 'override',
    });
  }
}

function loadUserFile(ledger: Ledger, { home }: CodexConfig): void {
  const candidates = home ? candidatesIn(ledger, home, NAMES) : [];
  const winner = candidates.find(({ file }) => file.text.trim() !== '');
  if (!winner) return;
  const { path, file } = winner;
  const fields = { kind: 'instructions', class: 'resident', reason: "the user's own instructions" } as const;
  ledger.addFile(path, file, { ...fields, wrap: ['', '\n\n'] }, trimRanges(file.text, [file.whole]));
  ledger.fault(encodingFault(file, 'encodings'));
  addLosers(ledger, winner, candidates);
}

/** The project's files share one budget of bytes, spent from the root down. */
function spendBudget(ledger: Ledger, files: Found[], limit: number): void {
  const total = sum(files.map(({ file }) => file.bytes.length));
  const size = `${files.length > 1 ? `the ${files.length} files from the root down have` : 'it has'} ${formatNumber(total)} bytes`;
  const cause = `${size}, and project_doc_max_bytes allows ${formatNumber(limit)}`;
  const remedy =
    'Move what is seldom needed into skills or linked documents, or raise project_doc_max_bytes in .codex/config.toml.';
  const recording = files.length > 1 ? 'limit-total' : 'limit-one-over';
  let room = limit;
  for (const { path, file } of files) {
    const end = offsetOfByte(file, room);
    room = Math.max(0, room - file.bytes.length);
    if (end > 0) {
      const reason =
        dirname(path) === ledger.cwd ? 'in the working folder' : 'between the project root and the working folder';
      ledger.addFile(path, file, { kind: 'instructions', class: 'resident', reason, wrap: ['', '\n\n'] }, [
        { start: 0, end },
      ]);
      ledger.fault(encodingFault(file, 'encodings'));
    }
    const lost = { start: end, end: file.text.length };
    if (file.slice(lost).trim() === '') continue;
    ledger.addFile(path, file, { kind: 'instructions', class: 'dropped', reason: cause, remedy }, [lost]);
    if (limit > 0)
      ledger.fault(faultIn(file, lost, { kind: 'cut', cause, remedy, affected: file.slice(lost), recording }));
  }
  const last = files.at(-1)?.file;
  if (last && total <= limit && total >= limit * NEAR_LIMIT) {
    ledger.fault(
      faultIn(last, last.lineAround(last.text.length), { kind: 'near-limit', cause, remedy, affected: '', recording }),
    );
  }
}

function loadProjectFiles(ledger: Ledger, config: CodexConfig): void {
  const { workspace, cwd } = ledger;
  const fallbacks = stringsAt(config.value('project_doc_fallback_filenames')).filter((name) => /^[^/\\]+$/.test(name));
  const names = [...new Set([...NAMES, ...fallbacks])];
  const files: Found[] = [];
  const shadows: (() => void)[] = [];
  for (const folder of config.chain) {
    const candidates = candidatesIn(ledger, folder, names);
    const [winner] = candidates;
    if (!winner) checkNameCase(ledger, folder, 'AGENTS.md', 'instructions', 'name-case');
    else shadows.push(() => addLosers(ledger, winner, candidates));
    if (winner && winner.file.text.trim() !== '') files.push(winner);
  }
  if (config.isTrusted) spendBudget(ledger, files, numberAt(config.value('project_doc_max_bytes')) ?? DEFAULT_LIMIT);
  else {
    const fields = { reason: 'the project is marked as untrusted', remedy: 'Set its trust_level to "trusted".' };
    for (const { path, file } of files)
      ledger.addFile(path, file, { kind: 'instructions', class: 'dropped', ...fields });
  }
  for (const addShadows of shadows) addShadows();

  for (const path of filesBelow(workspace, cwd, NAMES)) {
    const file = workspace.read(path);
    const reason = `sent when the agent starts in ${relative(cwd, dirname(path))}/; otherwise only if it opens the file itself`;
    if (file) ledger.addFile(path, file, { kind: 'instructions', class: 'onDemand', reason, loadsIn: dirname(path) });
  }
}

/** Loads the user's AGENTS.md, then one file per folder from the project root down. */
export function loadInstructions(ledger: Ledger, config: CodexConfig): void {
  const { workspace } = ledger;
  loadUserFile(ledger, config);
  loadProjectFiles(ledger, config);
  const sent = ledger.entries.filter((entry) => entry.kind === 'instructions' && entry.class === 'resident');
  const files = sent.flatMap(({ file }) => file ?? []);
  const fromProject = files.filter((file) => !config.home || !isInside(config.home, file.real));
  if (files.length > 0) ledger.frame(BLOCK_CHARACTERS);
  if (fromProject.length > 0) ledger.frame(workspace.standIn(ledger.cwd).length);
  if (fromProject.length > 0 && fromProject.length < files.length) ledger.frame(DIVIDER_CHARACTERS);
  checkUnexpandedImports(ledger, files, 'imports-and-comments');
}

/** Loads the instructions that the config holds or names. Gives true when they replace the base prompt. */
export function loadConfiguredInstructions(ledger: Ledger, config: CodexConfig): boolean {
  const { workspace } = ledger;
  const promptLayer = config.layerOf('model_instructions_file');
  const named = stringAt(promptLayer?.data, 'model_instructions_file');
  const path = promptLayer && named && workspace.resolve(dirname(promptLayer.file.real), named);
  const prompt = path ? workspace.read(path) : undefined;
  if (path && prompt) {
    const reason = 'model_instructions_file makes it the base prompt';
    ledger.addFile(path, prompt, { kind: 'system-prompt', class: 'resident', reason, wrap: ['', '\n\n'] });
  } else if (path && promptLayer && workspace.locate(path).type === 'missing') {
    ledger.fault(
      faultIn(promptLayer.file, keyRange(promptLayer.file, 'model_instructions_file'), {
        kind: 'import-missing',
        cause: `${workspace.display(path)} does not exist, which stops the agent from starting`,
        isFatal: true,
        remedy: 'Give the path from the folder of this config file.',
        affected: '',
        recording: 'model-instructions-file',
      }),
    );
  }

  const addSetting = (key: string, kind: EntryKind) => {
    const layer = config.layerOf(key);
    const text = stringAt(layer?.data, key);
    if (!layer || !text) return false;
    const { file } = layer;
    ledger.add({ path: file.path, file, kind, class: 'resident', reason: key, text, wrap: ['', '\n\n'] });
    return true;
  };
  const replacesPrompt = prompt !== undefined || addSetting('instructions', 'system-prompt');
  addSetting('developer_instructions', 'settings');
  return replacesPrompt;
}
