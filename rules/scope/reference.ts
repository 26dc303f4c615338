import type { Section } from '../../src/markdown/document';
import { drawnTree } from '../../src/markdown/drawn-tree';
import { workingFiles } from '../../src/project/tree-paths';
import type { Claim } from '../../src/prose/claims';
import type { Page } from '../../src/prose/page';
import { type Passage, sizeOf, titleOf } from '../../src/prose/passage';
import { isIndex, type Movable, movableIn, sharedSections } from '../../src/prose/sections/movable';
import { namesMainSubject } from '../../src/prose/sections/subjects';
import {
  COMMANDS_TITLE,
  inAnyScript,
  LAYOUT_TITLE,
  OBLIGATION,
  STANDING_TITLE,
  wordsBeyond,
} from '../../src/prose/wording';
import { anyCase, type Wording } from '../../src/text/any-case';
import { groupBy, sum } from '../../src/text/collections';
import { inSentence, listOf } from '../../src/text/words';
import { dirname } from '../../src/workspace/paths';
import type { FileTree } from '../../src/workspace/tree';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';

const SMALLEST_TOPIC = 250;
const SMALLEST_SUBSYSTEM = 350;
const SMALLEST_SIBLING = 100;
const SMALLEST_CHAPTER = 600;
const MOST_SIBLINGS = 4;

/** Headings of material that is looked up, and when. */
const TOPICS: [title: Wording, when: string][] = [
  [
    inAnyScript(
      /\b(?:endpoints|api (?:reference|routes|surface)|rest api|routes)$/,
      /接口|端点|エンドポイント|엔드포인트|эндпоинт/,
    ),
    'you call or change an endpoint',
  ],
  [
    inAnyScript(
      /\b(?:(?:database|db|data) (?:schema|models?|tables|design)|schema|tables|entities)$/,
      /数据(?:库设计|库表|模型)|表结构|データモデル|スキーマ|テーブル|스키마|схема (?:бд|базы)|модели данных/,
    ),
    'you work with the stored data or its schema',
  ],
  [
    inAnyScript(
      /\b(?:env(?:ironment)? var(?:iable)?s?|environment configuration|configuration(?: (?:options|reference|files))?|feature flags)$|umgebungsvariablen|variables d/,
      /环境变量|配置(?:项|说明)|環境変数|환경 ?변수|переменные окружения/,
    ),
    'you need or change a setting or an environment variable',
  ],
  [
    anyCase(/^(?:ci|ci ?\/ ?cd|continuous integration|github actions)(?: (?:pipelines?|workflows?))?$/),
    'you change the CI workflows, or a CI run fails',
  ],
  [
    anyCase(
      /^(?:(?:useful|external|additional|further|related|helpful|official|data) )?(?:resources|links|references|reading|sources)(?: (?:&|and) \w+)?$|参考(?:资料|链接|資料|リンク)|참고 자료|ссылки/,
    ),
    'you need an outside reference or its address',
  ],
  [
    anyCase(/^(?:contacts?|credits|authors?|maintainers|acknowledge?ments|licen[sc]e|attribution)(?: (?:&|and) \w+)?$/),
    'you need the authors, contacts or licence',
  ],
  [
    anyCase(
      /^(?:(?:key|core|main|current|supported) )?(?:features|capabilities)$|^(?:主要|核心)?(?:功能|特性|機能)(?:特性|列表|一覧)?$|^(?:주요 |핵심 )?기능$|^(?:основные )?возможности$/,
    ),
    'you need to know what the product offers its users',
  ],
  [
    inAnyScript(
      /^(?:(?:basic|cli|api) )?usage(?: examples?)?$|^example usage$|^cli (?:reference|options|flags)$/,
      /使用示例|使用例|사용 예|примеры использования/,
    ),
    'you need an example of how the product is used',
  ],
  [
    anyCase(
      /\b(?:error|exit|status) codes$|\b(?:support|compatibility) matrix$|\b(?:keyboard shortcuts|key ?bindings|cli surface)$/,
    ),
    '',
  ],
];
const ARCHITECTURE = inAnyScript(
  /\b(?:architecture|components|modules|internals|implementation (?:details|notes)|(?:sub)?systems|technical details|how it works|design|services|integrations|architektur|arquite[ct]+ura)\b/,
  /架构|模块|组件|実装|アーキテクチャ|設計|아키텍처|구성 ?요소|архитектур|компонент|модул/,
);
/** What a reader needs to get their bearings, or on any task. */
const BEARINGS = inAnyScript(
  /\b(?:overview|summary|purpose|about|what|why|high[- ]level|big picture|concepts?|layers?|layered|process model|decisions?|commands?|scripts|test(?:s|ing)?|build(?:ing)?|lint\w*|format\w*|git|commits?|pull|development|quick|start\w*|errors?|naming|imports?|types|typescript|styling|logging|i18n|accessibility|stack|dependencies|language|skills?|agents?|tools?|domain|glossary|terminology)\b/,
  /概[述要览念]|命令|测试|コマンド|テスト|スタイリング|개요|명령|테스트|обзор|команд|тест/,
);
/** Outside a chapter on the architecture, more headings may hide what every task needs. */
const OWN_BEARINGS = anyCase(
  /\b(?:core|key|main|workflows?|process|checklist|context|set-?up|environment|contributing|review|status|current|known|usage|behaviou?r|documentation|docs|code|coding)\b/,
);
const DOS_AND_DONTS = anyCase(/(?:\/\/|#|\*\*) ?(?:✅|❌|good\b|bad\b|wrong\b|correct\b)|\bpattern\W{0,4}$/m);
/** A label that makes an order of a plain statement. */
const WAY_OF_WORKING = anyCase(/^\W{0,4}(?:[\w-]{1,30} )?(?:default|conventions?|rules?|policy|workflow)\**:/);
const VAGUE_WORDS =
  'architecture core key main component module system design application app project code detail technical implementation high level flow data';

function stays(passage: Passage): boolean {
  if (passage.forbids || passage.isEveryday || passage.isPointer) return true;
  if (passage.block.type === 'paragraph' && passage.has(WAY_OF_WORKING)) return true;
  return passage.block.type === 'code' ? passage.has(DOS_AND_DONTS) : passage.instructs || passage.has(DOS_AND_DONTS);
}

function topicIn(page: Page, section: Section): [Movable, string] | undefined {
  if (sizeOf(page.freeBelow(section)) < SMALLEST_TOPIC) return undefined;
  const title = titleOf(section).replace(/ ?[(（].*/, '');
  const topic = TOPICS.find(([pattern]) => pattern.test(title));
  const part = topic && !STANDING_TITLE.test(title) ? movableIn(page, section, stays, 0.7) : undefined;
  if (!topic || !part || sizeOf(part.passages) < SMALLEST_TOPIC || isIndex(part.passages)) return undefined;
  return [part, topic[1] || `you need the ${inSentence(title)}`];
}

/** The description of one part of the system, whatever its size. */
function subsystemIn(page: Page, section: Section, pages: readonly Page[]): Movable | undefined {
  const [title = '', ...above] = page.titlesUp(section);
  const isStanding = (one: string) =>
    STANDING_TITLE.test(one.replace(/implementation notes/i, '')) || COMMANDS_TITLE.test(one);
  if (
    above.some(isStanding) ||
    [BEARINGS, STANDING_TITLE, LAYOUT_TITLE, OBLIGATION].some((pattern) => pattern.test(title))
  )
    return undefined;
  if (wordsBeyond(title, VAGUE_WORDS).length === 0 || namesMainSubject(title, pages)) return undefined;
  const isInArchitecture = above.some((one) => ARCHITECTURE.test(one));
  if (!isInArchitecture && (above.length > 0 || OWN_BEARINGS.test(title) || !/^[ -~]+$/.test(title))) return undefined;
  const part = movableIn(page, section, stays, isInArchitecture ? 0.7 : 0.9);
  if (!part || isIndex(part.passages)) return undefined;
  const size = sizeOf(part.passages);
  const drawn = part.passages.filter(({ block }) => drawnTree(page.file.text, block));
  if (sizeOf(drawn) * 2 > size) return undefined;
  if (isInArchitecture) return part;
  const codeSpans = sum(part.passages.map(({ text }) => text.split('`').length - 1)) / 2;
  const hasCommands = part.passages.some(({ block }) => /sh|console/.test(block.info ?? ''));
  return size >= SMALLEST_CHAPTER && codeSpans >= 4 && !hasCommands ? part : undefined;
}

function claimOf(titles: string[], parts: Movable[], when: string): Claim {
  const named = listOf(titles.map((title) => `"${title}"`));
  return {
    passages: parts.flatMap(({ passages }) => passages),
    ranges: parts.flatMap(({ ranges }) => ranges),
    message: `${named} ${titles.length > 1 ? 'are' : 'is'} reference material that is sent with every request`,
    help: `Move it to a document, and leave a line that says to read it when ${when}.`,
    key: titles[0],
    proposal: { action: 'move', type: 'fact', destination: { to: 'document', when } },
  };
}

/** The folder of source code that an imported file lies in and describes, which says more than a heading such as "Duties". */
function homeOf({ document, file }: Page, tree: FileTree): string | undefined {
  const folder = dirname(file.path);
  if (document.kind !== 'import' || !file.path.includes('/') || /^(?:\.|docs?\b)/.test(folder)) return undefined;
  return workingFiles(tree).some((path) => dirname(path) === folder && !path.endsWith('.md')) ? folder : undefined;
}

function subsystemsClaim(home: string | undefined, found: [Section, Movable][]): Claim {
  const titles = found.map(([section]) => titleOf(section));
  const when = home ? `you work in ${home}/` : `your task touches ${titles.map((title) => `"${title}"`).join(' or ')}`;
  return claimOf(
    titles,
    found.map(([, part]) => part),
    when,
  );
}

const ROUTES = ['orders', 'baskets', 'coupons', 'refunds', 'invoices', 'parcels']
  .map((name) => `| GET /v1/${name} | One page of ${name}, newest first |\n`)
  .join('');

export const reference: Detector = {
  name: 'scope/reference',
  summary: 'Reference material that a task needs only now and then',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.claudeBestPractices,
  why: 'Endpoints, settings, schemas and the inner workings of one subsystem are looked up when a task gets there. In a document they cost a one-line pointer until then.',
  limits:
    'It goes by headings and by the absence of orders, and cannot know which part of the system your tasks are about. The overview, conventions and commands stay.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': `## API endpoints\n\n| Route | Answer |\n|---|---|\n${ROUTES}` },
      at: 'CLAUDE.md:1-10',
      good: { 'CLAUDE.md': '## API endpoints\n\nEvery route must check the tenant first.\n' },
    },
  ],
  *find(page, { pages, workspace }) {
    const home = homeOf(page, workspace.tree);
    const small: [Section, Movable][] = [];
    for (const section of sharedSections(page)) {
      if (sizeOf(page.freeBelow(section)) < SMALLEST_SIBLING) continue;
      const topic = topicIn(page, section);
      const part = topic ? undefined : subsystemIn(page, section, pages);
      const size = sizeOf(part?.passages ?? []);
      if (topic) yield claimOf([titleOf(section)], [topic[0]], topic[1]);
      else if (part && size >= SMALLEST_SUBSYSTEM) yield subsystemsClaim(home, [[section, part]]);
      else if (part && size >= SMALLEST_SIBLING && section.children.length === 0) small.push([section, part]);
    }
    // Short neighbours share a document, since each alone would not pay for its pointer.
    for (const siblings of groupBy(small, ([{ parent }]) => parent).values()) {
      for (let from = 0; from < siblings.length; from += MOST_SIBLINGS) {
        const batch = siblings.slice(from, from + MOST_SIBLINGS);
        if (sum(batch.map(([, { passages }]) => sizeOf(passages))) >= SMALLEST_SUBSYSTEM)
          yield subsystemsClaim(home, batch);
      }
    }
  },
};
