import { findField } from '../../markdown/front-matter';
import { plural } from '../../text/words';
import { replaceText } from '../../workspace/edits';
import { basename, childOf, dirname, foldersUp, isInside, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { addDeeperFiles } from '../deeper-files';
import { afterBom, faultIn } from '../faults';
import type { EntryFields, Ledger } from '../ledger';
import { walkFiles } from '../walk';
import { fieldsOf, globsOfField, isTrue, textOfField } from './front-matter';

const INSTRUCTION_NAMES = ['AGENTS.md', 'CLAUDE.md'];
const RULE_KEYS = ['alwaysApply', 'globs', 'description'];

function checkQuotedSwitch(ledger: Ledger, file: SourceFile): void {
  const field = file.frontMatter && findField(file.text, file.frontMatter.yaml, 'alwaysApply');
  if (!field || textOfField(file.slice(field.value)) !== 'true') return;
  ledger.fault(
    faultIn(file, field, {
      kind: 'setting-ignored',
      cause: '`alwaysApply` is a quoted string, which is reported not to switch the rule on',
      remedy: 'Write true without quotes.',
      repair: [replaceText(file, field.value, 'true')],
    }),
  );
}

/** `folder` holds the .cursor folder. Below the working folder, even a rule that always applies waits for a file there. */
function addRule(ledger: Ledger, folder: string, path: string, file: SourceFile): void {
  const fields = fieldsOf(file);
  const add = (outcome: Omit<EntryFields, 'kind'>) =>
    ledger.addFile(path, file, { kind: 'rule', ...outcome }, [file.body]);
  const isAlways = isTrue(fields.get('alwaysApply'));
  const globs = isAlways ? [] : globsOfField(fields.get('globs'));
  const description = textOfField(fields.get('description'));
  const remedy = 'Put `alwaysApply: true` in its front matter.';
  if (!isAlways) checkQuotedSwitch(ledger, file);

  if (globs.length > 0)
    add({
      class: 'onDemand',
      reason: `sent when a file in ${globs.join(', ')} is in context`,
      scope: { globs, folder },
      remedy,
    });
  else if (!isInside(folder, ledger.cwd))
    add({ class: 'onDemand', reason: `scoped to ${relative(ledger.cwd, folder)}/`, loadsIn: folder });
  else if (isAlways) add({ class: 'resident', reason: 'alwaysApply is true', wrap: ['', '\n'] });
  else if (description === '') add({ class: 'onDemand', reason: 'sent only when the user mentions it with @', remedy });
  else {
    const reason = 'its description, by which the agent picks the rule';
    ledger.add({
      path: ledger.workspace.display(path),
      file,
      kind: 'rule-listing',
      class: 'resident',
      reason,
      text: description,
      wrap: ['', '\n'],
    });
    add({ class: 'onDemand', reason: 'fetched when the agent finds its description relevant', remedy });
  }
}

/** One fault for all the .md files of a rules folder, since they are mended together. */
function addUnreadRules(ledger: Ledger, unread: { path: string; file: SourceFile }[]): void {
  const cause = 'only .mdc files are read as rules';
  for (const { path, file } of unread) {
    ledger.addFile(path, file, {
      kind: 'rule',
      class: 'dropped',
      reason: cause,
      remedy: `Rename it to ${basename(path)}c.`,
    });
  }
  const meant = unread.filter(({ file }) => RULE_KEYS.some((key) => fieldsOf(file).has(key)));
  const named = meant.length > 0 ? meant : unread;
  const [first] = named;
  if (!first) return;
  const moves = meant
    .filter(({ path, file }) => path === file.real)
    .map(({ path }) => ({ type: 'move' as const, from: path, to: `${path}c` }));
  ledger.fault(
    faultIn(first.file, first.file.lineAround(0), {
      kind: 'misplaced',
      cause: named.length > 1 ? `${cause}, and ${plural(named.length, 'file')} here end in .md` : cause,
      remedy: `Give ${named.length > 1 ? 'them' : 'it'} the extension .mdc${meant.length > 0 ? '' : ' and front matter'}.`,
      affected: named.map(({ file }) => file.text).join('\n'),
      mayBeMeant: meant.length === 0,
      repair: moves.length > 0 ? moves : undefined,
    }),
  );
}

function loadRulesOf(ledger: Ledger, folder: string): void {
  const { workspace } = ledger;
  const paths = walkFiles(workspace, join(folder, '.cursor/rules'));
  const rules = paths.flatMap((path) => {
    const file = path.endsWith('.mdc') ? ledger.open(path) : undefined;
    if (file) addRule(ledger, folder, path, file);
    return file ?? [];
  });
  const unread = paths
    .filter((path) => /(?<!\/readme)\.md$/i.test(path) && !workspace.exists(`${path}c`))
    .flatMap((path) => {
      const file = workspace.read(path);
      // What a rule links to or names is its material.
      return file && !rules.some((rule) => rule === file || rule.text.includes(basename(path))) ? { path, file } : [];
    });
  addUnreadRules(ledger, unread);
}

export function loadRuleFiles(ledger: Ledger): void {
  const { workspace, cwd } = ledger;
  const chain = foldersUp(cwd, workspace.root).reverse();
  const seen = new Set<SourceFile>();
  for (const folder of chain) {
    for (const name of ['.cursorrules', ...INSTRUCTION_NAMES]) {
      const path = childOf(folder, name);
      const file = name === '.cursorrules' && !workspace.isFolder(path) ? ledger.open(path) : workspace.read(path);
      if (!file || seen.has(file)) continue;
      seen.add(file);
      const reason = folder === workspace.root ? 'at the project root' : 'on the way to the working folder';
      ledger.addFile(path, file, { kind: 'instructions', class: 'resident', reason, wrap: ['', '\n'] }, [
        afterBom(file),
      ]);
    }
  }
  const below = workspace.tree.foldersNamed('.cursor').map((path) => dirname(childOf(workspace.root, path)));
  for (const folder of new Set([...chain, ...below.filter((candidate) => isInside(cwd, candidate)).sort()]))
    loadRulesOf(ledger, folder);
  addDeeperFiles(ledger, INSTRUCTION_NAMES, (folder) => `sent when the agent works on a file in ${folder}`);
}
