import type { Block } from '../../src/markdown/document';
import { comesAndGoes, isAbsentByDesign, isInRecord } from '../../src/project/cited/absence';
import { listAround, surroundingsOf } from '../../src/project/cited/documents';
import { isUnderImaginedLead, sentenceAround, speaksOfAbsentThing } from '../../src/project/cited/look-alikes';
import { readAside } from '../../src/project/markdown-files';
import { Repository } from '../../src/project/repository';
import { isSyncedCopy } from '../../src/project/synced-copies';
import { anyCase } from '../../src/text/any-case';
import { cached, groupBy, uniqueBy } from '../../src/text/collections';
import { contains } from '../../src/text/ranges';
import { closest } from '../../src/text/suggest';
import { History } from '../../src/workspace/git/history';
import { basename, dirname, foldersUp, isInside, join, relative } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Workspace } from '../../src/workspace/workspace';
import { SOUND_SKILL } from '../example-files';
import type { Problem, Rule, Subject } from '../rule';
import { SOURCES } from '../sources';
import { SKILL_PATH } from './reading/examples';
import { inProse, type Mention, mentionsIn } from './reading/mentions';
import { type CheckedSkill, skillsOf } from './reading/skills';

type Placed = Mention & { block: Block };

const MOST_REFERENCE_FILES = 60;
/** From this many dead links on, a file with more of them than live ones is a copy of some other site's page. */
const FEWEST_OF_A_COPY = 4;
/** Their links start from wherever the filled-in copy will lie. */
const TEMPLATE = anyCase(/(?:^|\/)assets\/|template|example|sample|skeleton|boilerplate/);
const LANGUAGE_FOLDER = anyCase(
  /(?:^|\/)(?:(?:ar|de|es|fa|fr|he|hi|id|it|ja|ko|nl|pt|ru|th|tr|uk|vi|zh)(?:[-_][a-z]{2,4})?|i18n|l10n|locales?|translations?)\//,
);

function skillsByFolderName(workspace: Workspace): Map<string, string[]> {
  return groupBy(
    workspace.tree.named('SKILL.md').map((path) => join(workspace.root, dirname(path))),
    (other) => basename(other),
  );
}

/** For a translation, the folders of the skills of its name, one of which holds the bundled files. */
function originalsOf(workspace: Workspace, folder: string): string[] {
  if (!LANGUAGE_FOLDER.test(`${relative(workspace.root, dirname(folder))}/`)) return [];
  const namesakes = workspace.memo(skillsByFolderName);
  return namesakes.get(basename(folder)) ?? [];
}

function isMissing(
  { workspace, isPublished, cwd }: Subject,
  skill: CheckedSkill,
  file: SourceFile,
  { path, form }: Mention,
): boolean {
  const folder = dirname(skill.file.real);
  const target = join(dirname(file.real), path);
  // Whatever a published skill refers to outside its folder depends on where it is installed.
  const mayLeave = isPublished || file !== skill.file;
  if (workspace.locate(target).type !== 'missing' || (mayLeave && !isInside(folder, target))) return false;
  if (workspace.respelled(target)) return false;
  const linkedFolder = dirname(workspace.resolve(workspace.root, skill.entry.path) ?? skill.file.real);
  // A plugin keeps what its skills share in a folder above them.
  const above = form === 'bare' && isInside(workspace.root, folder) ? foldersUp(folder, workspace.root) : [];
  const elsewhere = form === 'variable' ? [] : [folder, linkedFolder, workspace.root, cwd, ...above];
  const fromTop = file === skill.file ? path : path.replace(/^(?:\.\.\/)+/, '');
  if (fromTop !== path && workspace.exists(join(workspace.root, fromTop))) return false;
  if ([...elsewhere, ...originalsOf(workspace, folder)].some((base) => workspace.exists(join(base, path))))
    return false;
  // `scripts/x.sh` may belong to the project that the skill works on, unless the skill has such a folder.
  const [top = ''] = path.replace(/^\.\//, '').split('/');
  if (form === 'bare' && top !== 'references' && !workspace.isFolder(join(folder, top))) return false;
  return !isInside(workspace.root, target) || !workspace.tree.isIgnored(workspace.display(target));
}

/** Whether the text names a skill or a plugin that has the path. A link is more exact, so its own sentence must. */
function isOfNamedSkill(workspace: Workspace, file: SourceFile, mention: Placed): boolean {
  const { path, form, block } = mention;
  const ending = path.replace(/^\.\//, '');
  const holders = form === 'variable' ? [] : Repository.of(workspace).endingWith(ending).slice(0, 50);
  const names = holders.map((other) => basename(other.slice(0, -ending.length)).toLowerCase());
  if (form === 'bare') return names.some((name) => file.text.toLowerCase().includes(name));
  const words = sentenceAround(file.text, mention, block)
    .join(' ')
    .toLowerCase()
    .split(/[^\w-]+/);
  return words.includes('skill') && names.some((name) => name !== '' && words.includes(name));
}

/** A link to an output is labelled with the name to give it. */
function isLabelledByName({ text }: SourceFile, { start, path }: Placed): boolean {
  return text
    .slice(Math.max(0, start - 300), start)
    .replaceAll('`', '')
    .endsWith(`${basename(path)}](`);
}

function isOutput(file: SourceFile, link: Placed): boolean {
  const [before, after] = sentenceAround(file.text, link, link.block);
  return isLabelledByName(file, link) && comesAndGoes(link.path, [before.replace(/\[[^\]]*\]\($/, ''), after]);
}

function isExcused(file: SourceFile, mention: Placed): boolean {
  const { block, form } = mention;
  if (block.type === 'code') return false;
  // A dot folder is of the project that the skill works on.
  if (form === 'link' && /^(?:\.\/)?\.\w/.test(mention.path)) return true;
  if (form === 'link') return speaksOfAbsentThing(file.text, mention, block, true) || isOutput(file, mention);
  // "The `gitlab` skill's `references/ci.md`" lies wherever that one is installed.
  if (/`\W* skill\b/.test(sentenceAround(file.text, mention, block)[0])) return true;
  // So does a file in the entry of a list of other skills.
  const heading = surroundingsOf(file, block).headings[0]?.content ?? '';
  if (/\bskills\b/i.test(heading) && /^\W*[`*[][\w-]+[`*\]]/.test(block.content)) return true;
  return (
    speaksOfAbsentThing(file.text, mention, block) ||
    /\b(?:would|could|might)\b/.test(sentenceAround(file.text, mention, block).join(' ')) ||
    isUnderImaginedLead(surroundingsOf(file, block))
  );
}

function wasDeleted(workspace: Workspace, path: string): boolean {
  return History.of(workspace, 'paths').log.deletionsOf(relative(workspace.root, path)).length > 0;
}

/** A bare path is proved like one in the instructions: by its neighbours, another letter case, or history. */
function isProved(workspace: Workspace, file: SourceFile, mention: Placed): boolean {
  if (mention.form !== 'bare') return !isExcused(file, mention);
  if (isAbsentByDesign(file.text, mention, mention.block)) return false;
  const targetOf = ({ path }: Mention) => join(dirname(file.real), path);
  const list = listAround(mention.block);
  const listed = mentionsIn(file).filter((other) => list && contains(list, other));
  const sound = listed.filter((other) => workspace.exists(targetOf(other))).length;
  if ((sound > 0 && sound * 2 >= listed.length) || Repository.of(workspace).inAnotherCase(targetOf(mention)))
    return true;
  if (wasDeleted(workspace, targetOf(mention))) return true;
  if (!isExcused(file, mention)) History.of(workspace, 'paths').admitLack();
  return false;
}

/** A file that one of the skill's scripts names is that script's output. */
function isWrittenByScript(workspace: Workspace, { file }: CheckedSkill, path: string): boolean {
  const folder = join(dirname(file.real), 'scripts');
  const scripts = workspace.list(folder, false).slice(0, MOST_REFERENCE_FILES);
  return (
    !path.includes('scripts/') &&
    scripts.some(({ name }) => readAside(workspace, join(folder, name))?.text.includes(basename(path)))
  );
}

function* checkFile(subject: Subject, skill: CheckedSkill, file: SourceFile): Iterable<Problem> {
  const { workspace } = subject;
  const isMain = file === skill.file;
  const verdicts = new Map<string, boolean>();
  const mentions = mentionsIn(file).filter(({ form }) => isMain || form === 'link');
  const missing = mentions.filter((own) =>
    cached(verdicts, `${own.form} ${own.path}`, () => isMissing(subject, skill, file, own)),
  );
  const judged = inProse(file, missing)
    .filter((mention) => !isOfNamedSkill(workspace, file, mention) && !isInRecord(file, mention.block))
    .filter(({ block }) => isMain || !isUnderImaginedLead(surroundingsOf(file, block)))
    .map((mention) => ({ ...mention, isSure: isProved(workspace, file, mention), isPlain: !isExcused(file, mention) }))
    .filter(({ isSure, isPlain, path }) => isSure || (isPlain && !isWrittenByScript(workspace, skill, path)));
  const dead = uniqueBy(judged, ({ path }) => join(dirname(file.real), path));
  if (!isMain && dead.length >= FEWEST_OF_A_COPY && missing.length * 2 > mentions.length) return;
  // Where a skill links to several outputs, its other such links to that place are outputs too, unless git had the file.
  const outputFolders = inProse(file, missing).flatMap((own) =>
    own.form === 'link' && isOutput(file, own) ? dirname(own.path) : [],
  );
  for (const mention of dead) {
    const { start, end, path, isSure, isPlain } = mention;
    const target = join(dirname(file.real), path);
    const isAmongOutputs = outputFolders.filter((folder) => folder === dirname(path)).length > 1;
    if (isAmongOutputs && isLabelledByName(file, mention) && !wasDeleted(workspace, target)) continue;
    const neighbours = workspace.list(dirname(target), false).map(({ name }) => name);
    const similar = closest(basename(target), neighbours.slice(0, 200), 2);
    const isFolderGone = isInside(dirname(skill.file.real), dirname(target)) && !workspace.exists(dirname(target));
    yield {
      at: file,
      range: { start, end },
      message: `${isMain ? 'The skill refers' : 'This file of the skill links'} to ${path}, which does not exist`,
      help: similar ? `Did you mean ${similar}?` : 'Add the file, or correct the reference.',
      sharedCause: isFolderGone
        ? `The skill refers to files in ${workspace.display(dirname(target))}/, which does not exist`
        : undefined,
      severity: isSure ? undefined : 'info',
      since: isMain && isPlain ? undefined : 2,
    };
  }
}

/** The links of a page that was fetched from another project lead to that project's files. */
function isCopiedPage({ path, text }: SourceFile): boolean {
  const opening = text.slice(0, 1500);
  return (
    /[^/]readme|readme[^/.]/i.test(basename(path)) ||
    /\[!\[|shields\.io|^\W*(?:source|url|fetched\w*|origin\w*)\b.{0,30}https?:/im.test(opening)
  );
}

/** SKILL.md, and the Markdown files of its folder that it leads to, directly or through one another. */
function filesOf(workspace: Workspace, { file: main }: CheckedSkill): Set<SourceFile> {
  const folder = dirname(main.real);
  const files = new Set([main]);
  if (isSyncedCopy(workspace, main)) return files;
  for (const file of files) {
    for (const { path } of mentionsIn(file)) {
      const target = join(dirname(file.real), path);
      const isOwn = path.endsWith('.md') && isInside(folder, target) && basename(target) !== 'SKILL.md';
      if (!isOwn || files.size > MOST_REFERENCE_FILES || TEMPLATE.test(relative(folder, target))) continue;
      const linked = readAside(workspace, target);
      if (linked && isInside(folder, linked.real) && !isCopiedPage(linked)) files.add(linked);
    }
  }
  return files;
}

const LINKING_SKILL = `${SOUND_SKILL}Follow [the checklist](references/checklist.md).\n`;

export const missingFile: Rule = {
  name: 'skill/missing-file',
  summary: 'A skill refers to a bundled file that is not there',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.skillsSpecification,
  why: 'The agent is sent to read or run a file, fails, and goes on without what it held.',
  limits:
    'It reads links, paths from the skill folder variable, and paths in `references/`, `scripts/` and `assets/`, and the links of the reference files. A path that is no link is a note unless history, another letter case or its neighbours show that it is a real one. A file that an installer adds is taken for missing unless git ignores it. A translation may leave its files with the original.',
  examples: () => [
    {
      bad: { [SKILL_PATH]: LINKING_SKILL },
      at: `${SKILL_PATH}:6`,
      good: { [SKILL_PATH]: LINKING_SKILL, '.claude/skills/release/references/checklist.md': '- Tag\n' },
    },
  ],
  check: (subject) =>
    skillsOf(subject).flatMap((skill) =>
      [...filesOf(subject.workspace, skill)].flatMap((file) => [...checkFile(subject, skill, file)]),
    ),
};
