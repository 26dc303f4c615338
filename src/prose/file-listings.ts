import type { Block } from '../markdown/document';
import { type DrawingOptions, drawnTree, type TreeNode } from '../markdown/drawn-tree';
import { pathsCalled } from '../project/tree-paths';
import { anyCase } from '../text/any-case';
import type { FileTree } from '../workspace/tree';
import type { Page } from './page';
import { type Group, type Passage, titleOf } from './passage';
import { stemOf, WARNING_TITLE, wordsBeyond, wordsOf } from './wording';

const PLAIN_WORDS =
  'file folder directory dir code source main project app application root package module various shared common related reusable custom definition implementation';
/** What everyone takes a customary name to mean. */
const CUSTOMARY: [names: RegExp, meaning: string][] = [
  [/^(?:src|lib|source|app)$/, 'library core 源代码 源码 ソースコード исходный код'],
  [/^_*(?:tests?|specs?)_*$/, 'test suite unit case automated 测试 测试文件 テスト тесты'],
  [/^(?:docs?|readme)$/, 'documentation doc overview readme 文档 ドキュメント документация'],
  [/^(?:utils?|helpers?|lib)$/, 'utility util helper function 工具函数 ユーティリティ утилиты'],
  [/^components?$/, 'ui react vue 组件 コンポーネント компоненты'],
  [/^hooks$/, 'react'],
  [/^types?$/, 'typescript 类型定义 型定義 типы'],
  [/^(?:index|main|__main__)$/, 'entry point entrypoint 入口 入口文件 エントリーポイント точка входа'],
  [/^__init__$/, 'init initialization'],
  [/^(?:config|configs|settings)$/, 'configuration setting 配置 配置文件 設定 конфигурация'],
  [/^(?:public|static|assets)$/, 'static public asset 静态资源'],
  [
    /^(?:package|pyproject|cargo|go|composer|requirements)$/,
    'manifest dependency metadata configuration config script',
  ],
  [/^node_modules$/, 'installed dependency'],
  [/^tsconfig$/, 'typescript configuration config'],
  [/^(?:scripts?)$/, 'utility helper 脚本'],
  [/^(?:examples?)$/, 'usage sample 示例'],
  [/^(?:routes?|api|handlers?|controllers?)$/, 'api http route handler endpoint request'],
  [/^(?:models?|migrations)$/, 'data database'],
  [/^(?:styles?|css)$/, 'css stylesheet'],
];
const TEMPLATE = anyCase(
  /\b(?:each|every|new|e\.g|example|template|target|planned|proposed|desired|recommended)\b|每个|各|例|кажд/,
);
const LEADING_NAME = /^\**\[?\**(?:`([^`\n]{1,200})`|([\w@./-]{1,200}))\**(?:\]\(([^)\s]{1,200})\))?\**/;
const LABEL =
  /^(?:[^`|:：\n]{1,40}(?:[:：]\**|\|| [-–—]) ?|\*\*[^`*\n]{1,40}\*\* ?[(（]|`[\w@/.-]{1,60}` (?:in |\())(?=`)/;

/** Whether a comment says no more than the name that it follows. */
export function restatesName(path: string, comment: string): boolean {
  if (comment === '') return true;
  const name = (path.replace(/\/$/, '').split('/').at(-1) ?? '').replace(/(?<=.)\.\w+$/, '');
  const meaning = CUSTOMARY.filter(([names]) => names.test(name.toLowerCase())).map(([, words]) => words);
  const own = new Set([...wordsOf(path), ...wordsOf(path.replace(/(?<=[a-z])(?=[A-Z])/g, ' '))].map(stemOf));
  const words = wordsBeyond(comment, [PLAIN_WORDS, ...meaning].join(' '));
  return wordsOf(comment).length > 0 && words.every((word) => own.has(stemOf(word)));
}

/** Whether the words around a listing make it a rule or a pattern to follow, and no description of what is there. */
export function isPrescribed({ lead, passages }: Group): boolean {
  const title = titleOf(passages[0]?.section);
  return WARNING_TITLE.test(title) || TEMPLATE.test(title) || (!!lead && (lead.instructs || lead.has(TEMPLATE)));
}

export interface Drawing {
  nodes: TreeNode[];
  /** The nodes that are in the repository. */
  present: Set<TreeNode>;
}

/** A drawn tree, held against the repository from the top that fits best. */
export function drawingOf(
  page: Page,
  { block }: Passage,
  tree: FileTree,
  options?: DrawingOptions,
): Drawing | undefined {
  const nodes = drawnTree(page.file.text, block, options);
  if (!nodes) return undefined;
  const tops = nodes.filter(({ parent }) => !parent);
  const first = tops.find(({ path }) => path !== '')?.path ?? '';
  const isAt = (path: string) => pathsCalled(tree, path).some((place) => place.path === path);
  const bases = pathsCalled(tree, first, page.folder)
    .slice(0, 3)
    .map(({ path }) => path.slice(0, Math.max(0, path.length - first.length)));
  const home = page.folder === '' ? '' : `${page.folder}/`;
  const readings = [...new Set([home, ...bases])].map((base) =>
    nodes.filter(({ path }) => path === '' || isAt(base + path)),
  );
  // The top is often the project's own name.
  if (tops.length === 1) {
    readings.push(nodes.filter(({ path, parent }) => !parent || isAt(home + path.slice(first.length + 1))));
  }
  return { nodes, present: new Set(readings.reduce((best, next) => (next.length > best.length ? next : best))) };
}

/** A line of a list or table that opens with a name. */
export interface Stop {
  name: string;
  comment: string;
  isPresent: boolean;
}

function stopOf(content: string, page: Page, tree: FileTree): Stop {
  const [whole = '', code, bare, target] = LEADING_NAME.exec(content) ?? [];
  const name = target ?? code ?? bare ?? '';
  const comment = content.slice(whole.length).trim();
  const isNamed = code !== undefined || /[/.]./.test(name) || name.endsWith('/');
  // A name that is the subject of a sentence makes a statement, not a stop on a tour.
  const isListed = /^(?:$|[-–—:：|(（)）,/→#])/.test(comment) || whole.endsWith(':');
  const isPresent =
    isNamed && isListed && pathsCalled(tree, name.replace(/\/[<{[].*|(?<=\w)\*$/, ''), page.folder).length > 0;
  return { name, comment, isPresent };
}

/** A stop whose name may follow a label, as in "Routing: `src/routes/`" or "**Routing** (`src/routes/`)". */
export function labelledStopOf(content: string, page: Page, tree: FileTree): Stop {
  const stop = stopOf(content, page, tree);
  const label = stop.isPresent ? undefined : LABEL.exec(content)?.[0];
  const labelled = label === undefined ? undefined : stopOf(content.slice(label.length), page, tree);
  return labelled?.isPresent ? { ...labelled, comment: label + labelled.comment } : stop;
}

/** The items at every depth, or the rows, of a passage. */
export function stopsOf(page: Page, { block }: Passage, tree: FileTree): Stop[] {
  const visit = ({ type, children }: Block): Stop[] => {
    if (type === 'list') return children.flatMap(visit);
    if (type === 'table') return children.slice(1).map(({ content }) => labelledStopOf(content, page, tree));
    if (type !== 'item') return [{ name: '', comment: '', isPresent: false }];
    const [text, ...nested] = children;
    return [labelledStopOf(text?.type === 'paragraph' ? text.content : '', page, tree), ...nested.flatMap(visit)];
  };
  return block.type === 'item' || block.type === 'table' ? visit(block) : [];
}
