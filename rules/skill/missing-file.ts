import { codeSpans, links } from '../../src/markdown/inline';
import { isPlaceholder, linkedPath, speaksOfAbsentThing } from '../../src/project/cited/look-alikes';
import { anyCase } from '../../src/text/any-case';
import { cached, groupBy } from '../../src/text/collections';
import { contains, firstEndingAfter, type Range } from '../../src/text/ranges';
import { closest } from '../../src/text/suggest';
import { basename, dirname, isInside, join, relative } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Workspace } from '../../src/workspace/workspace';
import { SOUND_SKILL } from '../example-files';
import type { Problem, Rule, Subject } from '../rule';
import { SOURCES } from '../sources';
import { SKILL_PATH } from './reading/examples';
import { type CheckedSkill, skillsOf } from './reading/skills';

interface Mention extends Range {
  path: string;
  form: 'link' | 'variable' | 'bare';
}

const LINK = /\](?:\(|: )[ \t]{0,9}(?:<([^<>\n]{1,300})>|([^\s()<>]{1,300})(?=[\s)]|$))/dg;
const BY_VARIABLE = /(?:\$\{?(?:CLAUDE_)?SKILL_DIR\}?|\{baseDir\})\/([\w./-]{1,200}\.\w{1,8})(?![\w./*{<$-])/dg;
const CONVENTIONAL = /(?<=^|[\s`*])((?:\.\/)?(?:references?|scripts|assets)\/[\w./-]{1,200}\.\w{1,8})(?![\w/*{<$-])/dg;

const LANGUAGE_FOLDER = anyCase(
  /(?:^|\/)(?:(?:ar|de|es|fa|fr|he|hi|id|it|ja|ko|nl|pt|ru|th|tr|uk|vi|zh)(?:[-_][a-z]{2,4})?|i18n|l10n|locales?|translations?)\//,
);

/** By pattern alone, so that a skill whose files all exist is never parsed. */
function findMentions(file: SourceFile): Mention[] {
  const patterns = [
    ['link', LINK],
    ['variable', BY_VARIABLE],
    ['bare', CONVENTIONAL],
  ] as const;
  return patterns.flatMap(([form, pattern]) =>
    [...file.text.matchAll(pattern)].flatMap((match) => {
      const [start, end] = match.indices?.[1] ?? match.indices?.[2] ?? [0, 0];
      const path = linkedPath(file.text.slice(start, end));
      return path && start >= file.body.start && !isPlaceholder(path) ? { start, end, path, form } : [];
    }),
  );
}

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
  { file, entry }: CheckedSkill,
  { path, form }: Mention,
): boolean {
  const folder = dirname(file.real);
  const target = join(folder, path);
  // Whatever a published skill refers to outside its folder depends on where it is installed.
  if (workspace.locate(target).type !== 'missing' || (isPublished && !isInside(folder, target))) return false;
  if (workspace.respelled(target)) return false;
  const linkedFolder = dirname(workspace.resolve(workspace.root, entry.path) ?? file.real);
  const elsewhere = form === 'variable' ? [] : [linkedFolder, workspace.root, cwd];
  if ([...elsewhere, ...originalsOf(workspace, folder)].some((base) => workspace.exists(join(base, path))))
    return false;
  // `scripts/x.sh` may belong to the project that the skill works on, unless the skill has such a folder.
  const [top = ''] = path.replace(/^\.\//, '').split('/');
  if (form === 'bare' && top !== 'references' && !workspace.isFolder(join(folder, top))) return false;
  return !isInside(workspace.root, target) || !workspace.tree.isIgnored(workspace.display(target));
}

/** Those that the text means as references, unlike samples in code blocks and comments. */
function meantMentions(file: SourceFile, mentions: Mention[]): Mention[] {
  const leaves = file.markdown.allBlocks.filter(({ children }) => children.length === 0);
  const inlines = new Map<Range, { code: Range[]; targets: Range[]; links: Range[] }>();
  const isIn = (ranges: Range[], inner: Range) => {
    const range = ranges[firstEndingAfter(ranges, inner.start)];
    return range !== undefined && contains(range, inner);
  };
  return mentions.filter((mention) => {
    const block = leaves[firstEndingAfter(leaves, mention.start)];
    if (!block || block.type === 'html') return false;
    if (block.type === 'code') {
      const isCommand = /^(?:(?:ba|z)?sh|shell|console|powershell)?$/.test(block.info ?? '');
      return mention.form === 'variable' && isCommand;
    }
    const inline = cached(inlines, block, () => {
      const found = links(file.text, block);
      return { code: codeSpans(file.text, block), targets: found.map(({ inner }) => inner), links: found };
    });
    if (mention.form === 'link' ? !isIn(inline.targets, mention) : isIn(inline.links, mention)) return false;
    return !speaksOfAbsentThing(file.text, mention, block, mention.form === 'link');
  });
}

function* checkSkill(subject: Subject, skill: CheckedSkill): Iterable<Problem> {
  const { file } = skill;
  if (!file.isLegible) return;
  const verdicts = new Map<string, boolean>();
  const missing = file
    .memo(findMentions)
    .filter((mention) => cached(verdicts, `${mention.form} ${mention.path}`, () => isMissing(subject, skill, mention)));
  if (missing.length === 0) return;
  const reported = new Set<string>();
  for (const { start, end, path, form } of meantMentions(file, missing).sort((a, b) => a.start - b.start)) {
    const target = join(dirname(file.real), path);
    if (reported.has(target)) continue;
    reported.add(target);
    const neighbours = subject.workspace.list(dirname(target), false).map(({ name }) => name);
    const similar = closest(basename(target), neighbours.slice(0, 200), 2);
    yield {
      at: file,
      range: { start, end },
      message: `The skill refers to ${path}, which does not exist`,
      help: similar ? `Did you mean ${similar}?` : 'Add the file, or remove the reference.',
      severity: subject.isPublished && form !== 'bare' ? 'error' : undefined,
    };
  }
}

const LINKING_SKILL = `${SOUND_SKILL}Follow [the checklist](references/checklist.md).\n`;

export const missingFile: Rule = {
  name: 'skill/missing-file',
  summary: 'A reference to a bundled file that is not there',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.skillsSpecification,
  why: 'The agent is sent to read or run a file, fails, and goes on without what it held.',
  limits:
    'It reads links, paths from the skill folder variable, and paths in `references/`, `scripts/` and `assets/`. A file that an installer adds is taken for missing unless git ignores it. A translation may leave its files with the original.',
  examples: () => [
    {
      bad: { [SKILL_PATH]: LINKING_SKILL },
      at: `${SKILL_PATH}:6`,
      good: { [SKILL_PATH]: LINKING_SKILL, '.claude/skills/release/references/checklist.md': '- Tag\n' },
    },
  ],
  check: (subject) => skillsOf(subject).flatMap((skill) => [...checkSkill(subject, skill)]),
};
