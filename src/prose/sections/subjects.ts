import type { Section } from '../../markdown/document';
import { workingFiles } from '../../project/tree-paths';
import { anyCase } from '../../text/any-case';
import { cached } from '../../text/collections';
import type { FileTree } from '../../workspace/tree';
import type { Page } from '../page';
import { titleOf } from '../passage';
import { IMPERATIVE, OBLIGATION, STANDING_TITLE, stemOf, WARNING_TITLE, wordsBeyond, wordsOf } from '../wording';

/** What most projects have and few tasks touch. */
const SIDE_SUBJECT =
  /\b(?:docker(?:file)?|kubernetes|k8s|helm|terraform|nginx|infrastructure|oauth2?|sso|authentication|payments?|billing|stripe|subscriptions?|webhooks?|websockets?|e-?mails?|notifications?|caching|cron|background jobs|job queues?|rate limit\w*|telemetry|analytics|monitoring|observability|tracing|seo|pwa|storybook|coverage|fuzzing|cassettes?|codegen|code generation|codemods?|feature flags?|translations?|plugins?|ci ?\/ ?cd|github actions|(?:integration|snapshot|acceptance|property|mutation) test(?:s|ing)?|flak(?:es|y)|server management|performance (?:tuning|considerations|notes)|doc(?:s|umentation) (?:site|generation|build)|(?:issue|bug) triage|labels)\b|认证|支付|监控|認証|決済|監視|인증|결제|모니터링|аутентификац|мониторинг/i;
const IDENTIFIER = /\b[a-z]{2,}(?:[A-Z][a-z]{2,})+\b/;
/** Words of a heading that say nothing of its subject. */
const FILLERS = `development developing guide guideline convention rule note pattern usage system support integration detail
  specific new working writing handling management implementation submission reference policy strategy`;
/** Names that most projects give to what most tasks touch. */
const EVERYDAY_SUBJECTS = `src source lib app apps package crate module internal pkg cmd bin core main common shared util utility helper
  type test spec fixture mock script tool build config configuration setting env environment error exception log logging logger api
  model service component hook style styling ui view page route handler controller store state data domain client server frontend
  backend code file function class command cli git github commit branch pr pull request review task workflow process project agent
  skill context memory prompt claude codex gemini doc documentation comment format formatting lint linting import dependency
  security validation async version change changeset changelog language response communication output plan planning example
  resource asset public static architecture design structure overview key concept principle quality issue python go rust java kotlin typescript react vue`;
const ALWAYS_ON = anyCase(
  /\b(?:git|commits?|prs?|pull requests?|workflows?|checklist|before|after|every|all|required|overview|principles?|invariants?|constraints?|commands?|quick|security|safety|important|critical)\b|原[则則]|重要|コミット|提交|命令|コマンド/,
);
const ABOUT_THE_FILE = anyCase(/\b(?:this (?:file|document|guide)|(?:guidance|guidelines|instructions) for)\b|^@/);
const LARGEST_SHARE = 0.15;
const MOST_WORDS = 3;
const MOST_ROOTS = 4;

const sharesByStem = () => new Map<string, number>();

function countSources(tree: FileTree): Map<string, number> {
  const counts = new Map<string, number>();
  for (const path of workingFiles(tree)) {
    const folder = path.slice(0, Math.max(0, path.lastIndexOf('/')));
    counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  return counts;
}

function sourcesPerFolder(tree: FileTree): Map<string, number> {
  return tree.memo(countSources);
}

/** The share of the source files that lie in a folder with a word of this stem in its name. */
function folderShare(tree: FileTree, stem: string): number {
  const shares = tree.memo(sharesByStem);
  return cached(shares, stem, () => {
    let inside = 0;
    for (const [folder, count] of sourcesPerFolder(tree)) {
      if (folder.toLowerCase().includes(stem) && wordsOf(folder).some((word) => stemOf(word) === stem)) inside += count;
    }
    return inside && inside / workingFiles(tree).length;
  });
}

const openings = () => new WeakMap<Page, Set<string>>();

/** The words with which a root file introduces its project. What is named there is no side subject. */
function openingWords(page: Page): Set<string> {
  return cached(page.workspace.memo(openings), page, () => {
    const [title] = page.file.markdown.sections;
    const paragraphs = page.groups
      .filter(({ block }) => block.type === 'paragraph' && !ABOUT_THE_FILE.test(block.content))
      .slice(0, 1);
    const sentences = paragraphs.map(({ block }) => block.content.slice(0, 300).split(/[.。]\s/)[0]);
    return new Set(wordsOf([title && page.isTitle(title) ? titleOf(title) : '', ...sentences].join(' ')).map(stemOf));
  });
}

export function isRoot({ document, file }: Page): boolean {
  return document.kind === 'instructions' || !file.path.includes('/');
}

const rootsByPages = () => new WeakMap<readonly Page[], Page[]>();

/** Whether a heading names what the project is about, and so what most tasks touch. */
export function namesMainSubject(title: string, pages: readonly Page[]): boolean {
  const [first] = pages;
  if (!first) return false;
  const roots = cached(first.workspace.memo(rootsByPages), pages, () => pages.filter(isRoot).slice(0, MOST_ROOTS));
  const stems = wordsBeyond(title.replace(/ ?[(（].*/, ''), FILLERS).map(stemOf);
  return roots.some((root) => stems.some((stem) => openingWords(root).has(stem)));
}

function namesFolder(words: string[], tree: FileTree): boolean {
  const isFolder = (word: string) =>
    [word, `${word}s`].some((name) =>
      tree.foldersNamed(name).some((path) => !path.startsWith('.') && !/test|fixture|example|docs?\//.test(path)),
    );
  return words.length <= MOST_WORDS && words.some((word) => word.length > 2 && isFolder(word));
}

/** Among conventions, an identifier in a heading names the remedy, so the agent cannot know that its task touches it. */
export function namesConvention(page: Page, section: Section): boolean {
  return IDENTIFIER.test(titleOf(section)) && page.titlesUp(section).some((title) => STANDING_TITLE.test(title));
}

/** Whether a heading names one narrow subject: an identifier, a small folder, or a concern that few tasks have. */
export function namesSideSubject(section: Section, tree: FileTree, pages: readonly Page[]): boolean {
  const title = titleOf(section).replace(/: .*| ?[(（].*/, '');
  if ([ALWAYS_ON, OBLIGATION, IMPERATIVE, WARNING_TITLE].some((pattern) => pattern.test(title))) return false;
  const named = IDENTIFIER.exec(title)?.[0] ?? SIDE_SUBJECT.exec(title)?.[0];
  const isPlain = wordsBeyond(title, FILLERS).length === wordsBeyond(title, `${FILLERS} ${EVERYDAY_SUBJECTS}`).length;
  const words = wordsBeyond(named ?? title, `${FILLERS} ${EVERYDAY_SUBJECTS}`);
  if (named === undefined && !(isPlain && namesFolder(words, tree))) return false;
  const isSmall = words.every((word) => folderShare(tree, stemOf(word)) <= LARGEST_SHARE);
  return isSmall && !namesMainSubject(words.join(' '), pages);
}
