import type { Section } from '../../src/markdown/document';
import { pathsCalled, type TreePath, workingFiles } from '../../src/project/tree-paths';
import type { Page } from '../../src/prose/page';
import { sizeOf, titleOf } from '../../src/prose/passage';
import { placesIn, placesNamedBy } from '../../src/prose/sections/mentions';
import { bindsEveryTask, movableIn, sharedSections } from '../../src/prose/sections/movable';
import {
  COMMANDS_TITLE,
  inAnyScript,
  LAYOUT_TITLE,
  STANDING_TITLE,
  wordsBeyond,
  wordsOf,
} from '../../src/prose/wording';
import { anyCase } from '../../src/text/any-case';
import { cached } from '../../src/text/collections';
import { dirname, foldersUp, isInside, relative } from '../../src/workspace/paths';
import type { FileTree } from '../../src/workspace/tree';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';
import { fileType } from './file-type';

const SMALLEST_NAMED = 100;
const SMALLEST_INFERRED = 600;
const FEWEST_MENTIONS = 3;
/** A folder with more of the source than this is where most tasks are done. */
const LARGEST_SHARE = 0.4;
const FEWEST_FILES_TO_JUDGE = 5;
const EVERYONES =
  /(?:^|\/)(?:src|source|tests?|specs?|__tests__|shared|common|utils?|types|core|main|java|kotlin)$|^(?:lib|app|apps|packages|crates|internal|pkg|scripts?|hack|bin)$|^\.(?!github\/workflows)/;
/** Text that cites such files is mostly about the code that reads them, which lies elsewhere. */
const SETTINGS = /\.(?:ya?ml|jsonc?|toml|ini)$/;
const GATE = anyCase(/\b(?:must (?:all )?(?:pass|be green)|required (?:checks?|to merge)|blocks? (?:the )?merg)/);
const GENERAL_TITLE = inAnyScript(
  /\b(?:commands?|overview|architecture|test(?:s|ing)?|build(?:ing)?|commits?|git|workflow|quick|config\w*|skills?|errors?|logging)\b/,
  /命令|概[述要]|架构|测试|コマンド|テスト|アーキテクチャ|команд|тест|архитектур/,
);
const TITLE_WORDS =
  'rule convention guideline note specific package module folder directory app service working development code style';
const FILES = { 'billing/invoice.ts': '', 'src/main.ts': '', 'src/cart.ts': '' };

const sharesByFolder = () => new Map<string, number>();

function isSideline(folder: string, tree: FileTree): boolean {
  const files = workingFiles(tree);
  const known = tree.memo(sharesByFolder);
  const share = cached(known, folder, () => files.filter((path) => isInside(folder, path)).length / files.length);
  return !EVERYONES.test(folder) && (share <= LARGEST_SHARE || share * files.length < FEWEST_FILES_TO_JUDGE);
}

function shareInside(folder: string, places: TreePath[]): number {
  return places.filter(({ path }) => isInside(folder, path)).length / places.length;
}

/** The folder that the heading names, if the text below keeps to it. */
function namedFolder(page: Page, section: Section, places: TreePath[], tree: FileTree): string | undefined {
  const title = titleOf(section);
  const keepsTo = (folder: string) => places.length === 0 || shareInside(folder, places) >= 0.75;
  const written = placesIn(title, page, tree);
  if (written.length > 0)
    return written.length === 1 && written[0]?.isFolder && keepsTo(written[0].path) ? written[0].path : undefined;
  if (GENERAL_TITLE.test(title)) return undefined;
  const rest = wordsBeyond(title, TITLE_WORDS);
  for (const word of [
    rest.join('-'),
    ...wordsOf(title)
      .slice(0, 4)
      .flatMap((word) => [word, `${word}s`]),
  ]) {
    for (const { path, isFolder } of pathsCalled(tree, word, page.folder).slice(0, 8)) {
      const isWholeTitle = word === rest.join('-') && path.split('/').length <= 2;
      const isPlainlyIt = isWholeTitle && (/^(?:front|back)end$/.test(word) || section.heading.content.includes('`'));
      if (isFolder && keepsTo(path) && (isPlainlyIt || places.length >= (isWholeTitle ? 1 : 2))) return path;
    }
  }
  return undefined;
}

/** The deepest folder that holds every path in the text. */
function inferredFolder(section: Section, places: TreePath[]): string | undefined {
  const title = titleOf(section);
  const [first] = places;
  if (!first || new Set(places.map(({ path }) => path)).size < 2 || places.length < FEWEST_MENTIONS) return undefined;
  if (
    section.children.length > 0 ||
    places.every(({ path }) => SETTINGS.test(path)) ||
    GENERAL_TITLE.test(title) ||
    LAYOUT_TITLE.test(title) ||
    STANDING_TITLE.test(title)
  )
    return undefined;
  const candidates = foldersUp(first.isFolder ? first.path : dirname(first.path));
  return candidates.find((folder) => folder !== '.' && shareInside(folder, places) === 1);
}

export const folder: Detector = {
  name: 'scope/folder',
  variants: [fileType],
  summary: 'A resident section concerns one folder or one kind of file',
  severity: 'info',
  evidence: 'heuristic',
  optIn: true,
  source: SOURCES.claudeMemory,
  why: 'Work in every other folder pays for it. A rule with paths, or an instruction file in that folder, loads when the agent works there.',
  limits:
    'It goes by the heading and the paths that the section names, and passes over a folder that holds most of the source. Prohibitions and everyday commands are left out of the move. A section often binds work outside the folder that it names, so the rule is off by default.',
  examples: () => [
    {
      bad: {
        ...FILES,
        'CLAUDE.md':
          '## Working in `billing/`\n\n- An invoice is immutable once it has a number; a correction is a credit note.\n- Round each line before adding up the total.\n',
      },
      at: 'CLAUDE.md:1-4',
      good: { ...FILES, 'CLAUDE.md': '## Working in `billing/`\n\nNever run these scripts against the live ledger.\n' },
    },
  ],
  *find(page, { workspace, cwd }) {
    for (const section of sharedSections(page)) {
      const { tree, root } = workspace;
      const all = page.freeBelow(section);
      if (sizeOf(all) < SMALLEST_NAMED || page.titlesUp(section).some((title) => COMMANDS_TITLE.test(title))) continue;
      // Manifests and documents at the root are cited from everywhere.
      const places = placesNamedBy(all, page, tree).filter(
        ({ path, isFolder }) => isFolder || (path.includes('/') && !path.endsWith('.md')),
      );
      const named = namedFolder(page, section, places, tree);
      const target = named ?? inferredFolder(section, places);
      if (!target || isInside(target, relative(root, cwd)) || !isSideline(target, tree)) continue;
      if (page.folder !== '' && !isInside(page.folder, target)) continue;
      // What the checks demand is needed by those who have to pass them, who never open the workflows.
      if (target.startsWith('.github') && all.some((passage) => passage.has(GATE))) continue;
      const part = movableIn(page, section, (passage) => bindsEveryTask(passage) || passage.isEveryday);
      // A folder of plans or change notes is written to from work on anything, and its rules would load too late.
      const isOfSource = !!named && workingFiles(tree).some((path) => isInside(target, path));
      if (!part || sizeOf(part.passages) < (isOfSource ? SMALLEST_NAMED : SMALLEST_INFERRED)) continue;
      yield {
        ...part,
        message: `"${titleOf(section)}" is sent with every request, but concerns only ${target}/`,
        help: `Move it to a rule scoped to ${target}/**, or to an instruction file in that folder.`,
        key: titleOf(section),
        proposal: { action: 'move', type: 'statement', destination: { to: 'folder', folder: target } },
      };
    }
  },
};
