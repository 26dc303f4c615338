import type { Audit } from '../audit/run/audit';
import { InputError } from '../errors';
import type { Place } from '../harnesses/context';
import { findFields, findFrontMatter } from '../markdown/front-matter';
import { wholeLines } from '../patch/cut';
import { describeMove, scopedRule } from '../patch/destinations';
import { whyNotEditable } from '../patch/protected';
import { topicOf } from '../patch/topic';
import { subtractRanges, textOf } from '../text/ranges';
import type { SourceFile } from '../workspace/source-file';
import type { FileEdit } from './edits';
import { keptParagraphs, pointerOf } from './remnant';
import { occasionIn, ownerOfRule, triggerIn } from './sites';
import { isRuleFile } from './sources';
import type { ChosenStep } from './steps';
import { isWholeFile, type Target } from './targets';

/** Stops importing a file. A move leaves a pointer for each import; within a sentence, the import becomes a plain path. */
export function undoImports(
  audit: Audit,
  target: Target,
  imports: readonly Place[],
  editOf: (file: SourceFile) => FileEdit,
): ChosenStep {
  const { file, choice } = target;
  const isMove = choice.action === 'move';
  const when = occasionIn(choice);
  const sentences = [...keptParagraphs(target), ...(isMove ? [pointerOf(target, file.path)] : [])];
  for (const { file: importer, range } of imports) {
    const fixed = whyNotEditable(audit.workspace, importer);
    if (fixed) throw new InputError(`its import in ${importer.path} cannot change: ${fixed}`);
    const start = range.start - (importer.text[range.start - 1] === '@' ? 1 : 0);
    const mention = { start, end: range.end };
    const lines = wholeLines(importer, mention);
    const isAlone = lines && !importer.slice(lines).trimStart().startsWith('#');
    const edit = editOf(importer);
    if (isAlone && sentences.length === 0) edit.remove(lines, choice.section);
    else if (isAlone) {
      const end = importer.lineAround(start).end;
      edit.replace({ start, end, text: sentences.join(start > lines.start ? ' ' : '\n\n') });
    } else if (choice.keep?.length || choice.pointer) {
      throw new InputError(
        `its import in ${importer.path} is part of a sentence, which leaves no room for "keep" or "pointer"`,
      );
    } else edit.replace({ ...mention, text: `\`${file.path}\`${when === undefined ? '' : ` (read it when ${when})`}` });
  }
  const destination = { kind: 'document', path: file.path, trigger: triggerIn(choice) } as const;
  return {
    target,
    paths: [file.real, file.real],
    added: sentences.join('\n'),
    isUnloaded: true,
    ...(isMove && { destination }),
  };
}

/** Gives a whole rule file the scope of `paths` where it lies. Undefined when the choice asks for something else. */
export function scopeRule(audit: Audit, target: Target, edit: FileEdit): ChosenStep | undefined {
  const { file, choice } = target;
  const { paths = [], to, keep = [] } = choice;
  if (paths.length === 0 || to !== undefined || keep.length > 0) return undefined;
  if (!isRuleFile(audit, file) || !isWholeFile(target)) return undefined;
  const move = describeMove(audit, [file], topicOf(file, [target.span]), occasionIn(choice));
  // Other agents may read this folder too; the second audit shows whether they take the scope.
  const owner = ownerOfRule(file.path);
  const site = owner && scopedRule(move, owner, paths);
  const scope = site?.frontMatter?.(file.real);
  const own = scope === undefined ? undefined : findFrontMatter(scope);
  if (scope === undefined || !own) return undefined;
  const old = file.frontMatter?.yaml;
  if (old) {
    const keys = findFields(scope, own.yaml).map(({ key }) => key);
    const replaced = findFields(file.text, old).filter(({ key }) => keys.includes(key));
    const lines = replaced.map(({ start, end }) => ({ start, end: file.text.indexOf('\n', end) + 1 }));
    edit.replace({ ...old, text: textOf(file.text, subtractRanges(old, lines)) + textOf(scope, [own.yaml]) });
  } else edit.replace({ start: 0, end: file.hasBom ? 1 : 0, text: scope });
  const destination = { kind: 'rule', path: file.path, trigger: site?.trigger } as const;
  return { target, paths: [file.real, file.real], added: '', destination };
}
