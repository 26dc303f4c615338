import { numberedListsIn } from '../patch/carry';
import { titleOf } from '../prose/passage';
import { EVERYDAY_COMMAND } from '../prose/wording';
import { groupBy } from '../text/collections';
import { isWithin } from '../text/ranges';
import { listOf, shorten } from '../text/words';
import { History } from '../workspace/git/history';
import { basename } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import { lostBetween } from './contents';
import { type ChosenStep, textLeftIn } from './steps';

const MOST_NAMED = 4;
const LONGEST_QUOTE = 120;
const MOST_POINTERS = 2;
const REACH = 60;
const NO_PROGRAMS = ['*ignore', '*.json', '*.jsonl', '*.txt', '*.html', '*.lock', '*CODEOWNERS', '*.gitattributes'];

/** A log may hold the only mention of a rule that still binds, and no pointer leads to an archive. */
function rulesArchived(steps: readonly ChosenStep[]): string[] {
  return steps
    .filter(({ destination }) => destination?.kind === 'archive')
    .flatMap(({ target: { file, span, choice } }) => {
      const lost = lostBetween(file.slice(span), textLeftIn(file, steps));
      const rules = [...lost.commands.filter((command) => EVERYDAY_COMMAND.test(command)), ...lost.obligations];
      const quotes = rules.map((rule) => `"${shorten(rule, LONGEST_QUOTE)}"`);
      return rules.length > 0
        ? `${choice.section} is archived with what may still bind, and the file no longer says: ${listOf(quotes, MOST_NAMED)}`
        : [];
    });
}

function scatteredPointers(steps: readonly ChosenStep[]): string[] {
  const pointing = steps.filter(({ destination, added }) => destination && added.includes(destination.path));
  const groups = groupBy(pointing, ({ target, destination }) => `${target.file.path} to ${destination?.path}`);
  return [...groups]
    .filter(([, own]) => own.length > MOST_POINTERS)
    .map(([way, own]) => `${own.length} pointers lead from ${way}; one range of lines would leave one`);
}

/** Lines that send the reader up or down to a heading which will be in another file. */
function strandedReferences(steps: readonly ChosenStep[]): string[] {
  return [...groupBy(steps, ({ target }) => target.file)].flatMap(([file, own]) => {
    const stepAt = (offset: number) => own.find(({ target }) => isWithin([target.span], offset));
    const homeOf = (offset: number) => (stepAt(offset) ? stepAt(offset)?.destination?.path : file.path);
    const titles = file.markdown.sections.map((section) => ({
      section,
      title: titleOf(section).replace(/^[\d.]+ | ?\(.*/g, ''),
    }));
    return [...file.text.matchAll(/\b(?:above|below)\b/g)].flatMap(({ 0: word, index }) => {
      const line = file.lineAround(index);
      const before = file.text.slice(Math.max(line.start, index - REACH), index).toLowerCase();
      const meant = titles.findLast(({ title }) => title.length > 3 && before.includes(title.toLowerCase()));
      const [here, there] = [homeOf(index), meant && homeOf(meant.section.start)];
      const keepsHeading = meant && here === file.path && stepAt(meant.section.start)?.added.includes(meant.title);
      if (!meant || here === undefined || here === there || keepsHeading) return [];
      return `${file.path}:${file.lines.lineAt(index)} says that "${meant.title}" is ${word}, but the two will not be in one file`;
    });
  });
}

/** Steps make no sense alone, so the new file gets their whole list. */
function splitLists(steps: readonly ChosenStep[]): string[] {
  return steps.flatMap(({ target: { file, span, choice }, destination }) => {
    const list = numberedListsIn(file, [span]).find(({ line, endLine }) => line < span.line || endLine > span.endLine);
    return list && destination
      ? `${choice.section} is part of the numbered list in lines ${list.line}-${list.endLine}; the new file gets all of it, and the rest stays here too`
      : [];
  });
}

/** Several sections under one pointer stand below the first one's heading. */
function narrowHeadings(steps: readonly ChosenStep[]): string[] {
  return steps.flatMap(({ target: { file, span, choice }, hasPointer }) => {
    const first = file.markdown.sections.find(({ start }) => start === span.start);
    const isSeveral = first && file.markdown.sections.some(({ start }) => start >= first.end && start < span.end);
    return hasPointer && isSeveral && choice.heading === undefined
      ? `${choice.section} is several sections, and its pointer stands below "${titleOf(first)}"; "heading" gives it another`
      : [];
  });
}

/** A script or a CI job that reads an instruction file follows no pointer. */
function namedByPrograms(workspace: Workspace, steps: readonly ChosenStep[]): string[] {
  const changed = steps
    .filter(({ target, destination }) => !target.description && destination?.path !== target.file.path)
    .map(({ target }) => basename(target.file.path));
  const names = [...new Set(changed)].filter((name) => /^\w[\w.-]*$/.test(name));
  const namers = names.length > 0 ? History.of(workspace, 'paths').search(names, NO_PROGRAMS) : undefined;
  return [...(namers ?? [])].map(
    ([name, namer]) => `${namer} names ${name}; check that no program needs the text that leaves that file`,
  );
}

/** What an owner would ask about before merging, though the choices can be carried out. */
export function cautions(workspace: Workspace, steps: readonly ChosenStep[]): string[] {
  return [
    ...rulesArchived(steps),
    ...scatteredPointers(steps),
    ...strandedReferences(steps),
    ...splitLists(steps),
    ...narrowHeadings(steps),
    ...namedByPrograms(workspace, steps),
  ];
}
