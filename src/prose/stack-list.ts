import { type Dependency, dependenciesOf, keyOf } from '../project/dependencies';
import { anyCase } from '../text/any-case';
import type { Workspace } from '../workspace/workspace';
import type { Page } from './page';
import { type Group, type Passage, sectionsUp, titleOf } from './passage';
import { inAnyScript, STANDING_TITLE, WARNING_TITLE, wordsBeyond } from './wording';

const STACK_TITLE = inAnyScript(
  /\b(?:stack|technolog\w+|dependenc(?:y|ies)|libraries|frameworks?|built with|tooling|tecnolog\w+|abhängigkeiten|dépendances)\b/,
  /技[术術]|依赖|依存|スタック|ライブラリ|기술|스택|의존성|стек|технологи|зависимост/,
);
const STACK_SENTENCE = anyCase(
  /^\W{0,4}(?:(?:tech )?stack|frameworks?|languages?)\b|\b(?:built (?:with|on|using)|(?:project|app|we) uses?|written in)\b/,
);
/** Spares most lists a look at the manifests. */
const WELL_KNOWN =
  /^[^\n]{0,30}\b(?:React|Vue|Next|Svelte|TypeScript|Node|Express|Vite|Vitest|Jest|Tailwind|Python|Django|FastAPI|Flask|Rust|Tokio|Ruby|Rails|Kotlin|Spring|PHP|Laravel)\b/;
/** Such a list says something of its packages that the manifest does not. */
const SELECTION = anyCase(
  /allowed|approved|preferred|support|compatib|adapter|integration|optional|pinned|external|patched|vendored|removed|upgrad/,
);
const ROLES = `language framework frontend backend front back end ui library runtime build tool tooling bundler bundling test testing
  runner unit lint linter linting formatter formatting style styling css state management routing router validation schema database
  orm http client server web api icon component form chart animation logging logger parsing parser cli async serialization
  data fetching type safety checking checker static tech stack technology core main project app application use using built written
  dependency version purpose category layer name package dev development lightweight utility first e2e plus powered
  语言 框架 前端 后端 前端框架 后端框架 构建 构建工具 测试 测试框架 样式 状态管理 路由 数据库 技术栈 言語 フレームワーク フロントエンド
  バックエンド ビルド ビルドツール テスト スタイリング 状態管理 ランタイム 언어 프레임워크 테스트 빌드 язык фреймворк сборка тесты стили стек`;
const TOKEN = /v?\d+(?:\.[\dx]+)*(?![\w])|[@\w](?:[\w@/.-]{0,80}\w)?|[\u00c0-\u1fff\u3040-\ud7ff]+/g;
const LONGEST_NAME = 3;
const LONGEST_ENTRY = 600;

/** A line of a stack list. */
export interface StackEntry {
  declared: Dependency[];
  /** Whether it holds nothing but declared names, their declared versions and what such packages are for. */
  isPlain: boolean;
  /** Whether a declared name comes first, or straight after a label. */
  opensWithName: boolean;
}

function agrees(stated: string, declared: Dependency[]): boolean {
  const wanted = `${stated.replace(/^v|\.x/g, '')}.`;
  return declared.some(({ version }) => `${/\d[\d.]*/.exec(version)?.[0]}.0.0.`.startsWith(wanted));
}

function entryOf(source: string, known: Map<string, Dependency[]>): StackEntry {
  const text = source
    .slice(0, LONGEST_ENTRY)
    .replace(/\]\([^)]*\)/g, '')
    .replace(/C#/g, 'csharp')
    .replace(/\.NET\b/g, 'dotnet');
  const tokens = [...text.matchAll(TOKEN)];
  const afterLabel = /^[^:：|\n]{1,40}[:：|\n]/.exec(text)?.[0].length ?? 0;
  const opening = tokens.findIndex(({ index }) => index >= afterLabel);
  const entry: StackEntry = { declared: [], isPlain: source.length <= LONGEST_ENTRY, opensWithName: false };
  let latest: Dependency[] = [];
  for (let at = 0; at < tokens.length; ) {
    const words = tokens.slice(at, at + LONGEST_NAME).map(([word]) => word);
    const [word = ''] = words;
    const isNumber = (token: string) => /^v?\d/.test(token);
    const nameOf = (length: number) => keyOf(words.slice(0, length).join(''));
    const length =
      words.findLastIndex((last, index) => known.has(nameOf(index + 1)) && keyOf(last) !== '' && keyOf(word) !== '') +
      1;
    if (length > 0 && !isNumber(word)) {
      latest = known.get(nameOf(length)) ?? [];
      entry.declared.push(latest[0] as Dependency);
      entry.opensWithName ||= at === 0 || at === opening;
    } else entry.isPlain &&= isNumber(word) ? agrees(word, latest) : wordsBeyond(word, ROLES).length === 0;
    at += Math.max(1, length);
  }
  entry.isPlain &&= entry.declared.length > 0;
  return entry;
}

/** The entries of each passage of a group that lists the stack; undefined for any other group. */
export function stackIn(page: Page, group: Group, workspace: Workspace): Map<Passage, StackEntry[]> | undefined {
  const free = page.freeIn(group);
  const [first] = free;
  if (!first || !page.isInRepository || !['list', 'table', 'paragraph'].includes(group.block.type)) return undefined;
  const titles = sectionsUp(first.section).slice(0, 2).map(titleOf);
  const isAnnounced = [...titles, group.lead?.text ?? ''].some((title) => STACK_TITLE.test(title));
  const looksLikeOne =
    free.some((passage) => passage.has(STACK_SENTENCE)) ||
    (!STANDING_TITLE.test(titles[0] ?? '') && free.filter((passage) => passage.has(WELL_KNOWN)).length >= 2);
  if (!isAnnounced && !looksLikeOne) return undefined;
  if (
    group.lead?.instructs ||
    WARNING_TITLE.test(titles[0] ?? '') ||
    SELECTION.test(`${titles[0]} ${group.lead?.text}`)
  ) {
    return undefined;
  }
  const known = dependenciesOf(workspace);
  const linesOf = ({ block, text }: Passage) =>
    block.type === 'table' ? block.children.slice(1).map((row) => row.content) : [text];
  const entries = new Map(free.map((passage) => [passage, linesOf(passage).map((line) => entryOf(line, known))]));
  const all = [...entries.values()].flat();
  const named = all.filter(({ opensWithName, isPlain }) => opensWithName || isPlain);
  const names = named.flatMap(({ declared }) => declared).length;
  return names >= (isAnnounced ? 2 : 3) && named.length >= all.length * 0.4 ? entries : undefined;
}
