import type { Section } from '../../src/markdown/document';
import type { Page } from '../../src/prose/page';
import { type Passage, sizeOf, titleOf } from '../../src/prose/passage';
import { isIndex, type Movable, movableIn, sharedSections } from '../../src/prose/sections/movable';
import { inAnyScript, STANDING_TITLE } from '../../src/prose/wording';
import { anyCase, type Wording } from '../../src/text/any-case';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';
import { example } from './example';

const SMALLEST_TOPIC = 250;

/** Headings of material that is looked up. */
const TOPICS: Wording[] = [
  inAnyScript(
    /\b(?:endpoints|api (?:reference|routes|surface)|rest api|routes)$/,
    /接口|端点|エンドポイント|엔드포인트|эндпоинт/,
  ),
  inAnyScript(
    /\b(?:(?:database|db|data) (?:schema|models?|tables|design)|schema|tables|entities)$/,
    /数据(?:库设计|库表|模型)|表结构|データモデル|スキーマ|テーブル|스키마|схема (?:бд|базы)|модели данных/,
  ),
  inAnyScript(
    /\b(?:env(?:ironment)? var(?:iable)?s?|environment configuration|configuration(?: (?:options|reference|files))?|feature flags)$|umgebungsvariablen|variables d/,
    /环境变量|配置(?:项|说明)|環境変数|환경 ?변수|переменные окружения/,
  ),
  anyCase(/^(?:ci|ci ?\/ ?cd|continuous integration|github actions)(?: (?:pipelines?|workflows?))?$/),
  anyCase(
    /^(?:(?:useful|external|additional|further|related|helpful|official|data) )?(?:resources|links|references|reading|sources)(?: (?:&|and) \w+)?$|参考(?:资料|链接|資料|リンク)|참고 자료|ссылки/,
  ),
  anyCase(/^(?:contacts?|credits|authors?|maintainers|acknowledge?ments|licen[sc]e|attribution)(?: (?:&|and) \w+)?$/),
  anyCase(
    /^(?:(?:key|core|main|current|supported) )?(?:features|capabilities)$|^(?:主要|核心)?(?:功能|特性|機能)(?:特性|列表|一覧)?$|^(?:주요 |핵심 )?기능$|^(?:основные )?возможности$/,
  ),
  inAnyScript(
    /^(?:(?:basic|cli|api) )?usage(?: examples?)?$|^example usage$|^cli (?:reference|options|flags)$/,
    /使用示例|使用例|사용 예|примеры использования/,
  ),
  anyCase(
    /\b(?:error|exit|status) codes$|\b(?:support|compatibility) matrix$|\b(?:keyboard shortcuts|key ?bindings|cli surface)$/,
  ),
];
const DOS_AND_DONTS = anyCase(/(?:\/\/|#|\*\*) ?(?:✅|❌|good\b|bad\b|wrong\b|correct\b)|\bpattern\W{0,4}$/m);
/** A label that makes an order of a plain statement. */
const WAY_OF_WORKING = anyCase(/^\W{0,4}(?:[\w-]{1,30} )?(?:default|conventions?|rules?|policy|workflow)\**:/);

function stays(passage: Passage): boolean {
  if (passage.forbids || passage.isEveryday || passage.isPointer) return true;
  if (passage.block.type === 'paragraph' && passage.has(WAY_OF_WORKING)) return true;
  return passage.block.type === 'code' ? passage.has(DOS_AND_DONTS) : passage.instructs || passage.has(DOS_AND_DONTS);
}

function topicIn(page: Page, section: Section): Movable | undefined {
  if (sizeOf(page.freeBelow(section)) < SMALLEST_TOPIC) return undefined;
  const title = titleOf(section).replace(/ ?[(（].*/, '');
  const topic = TOPICS.some((pattern) => pattern.test(title));
  const part = topic && !STANDING_TITLE.test(title) ? movableIn(page, section, stays, 0.7) : undefined;
  return part && sizeOf(part.passages) >= SMALLEST_TOPIC && !isIndex(part.passages) ? part : undefined;
}

const ROUTES = ['orders', 'baskets', 'coupons', 'refunds', 'invoices', 'parcels']
  .map((name) => `| GET /v1/${name} | One page of ${name}, newest first |\n`)
  .join('');

export const reference: Detector = {
  name: 'scope/reference',
  variants: [example],
  formerNames: ['scope/topic', 'scope/lookup'],
  summary: 'Resident text is needed only now and then: reference material or long examples',
  severity: 'info',
  evidence: 'heuristic',
  optIn: true,
  source: SOURCES.claudeBestPractices,
  why: 'Endpoints, settings, schemas and examples are looked up when a task gets there. In a document they cost a one-line pointer until then.',
  limits:
    'It goes by headings and by the absence of orders, and cannot know which part of the system your tasks are about. The overview, conventions and commands stay.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': `## API endpoints\n\n| Route | Answer |\n|---|---|\n${ROUTES}` },
      at: 'CLAUDE.md:1-10',
      good: { 'CLAUDE.md': '## API endpoints\n\nEvery route must check the tenant first.\n' },
    },
  ],
  *find(page) {
    for (const section of sharedSections(page)) {
      const part = topicIn(page, section);
      if (!part) continue;
      yield {
        ...part,
        message: `"${titleOf(section)}" is reference material that is sent with every request`,
        help: 'Move it to a document, and leave a line that says when to read it.',
        key: titleOf(section),
        proposal: { action: 'move', type: 'fact', destination: { to: 'document' } },
      };
    }
  },
};
