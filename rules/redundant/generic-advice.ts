import { emptyStatements, isLabel } from '../../src/prose/claims';
import type { Page } from '../../src/prose/page';
import { type Passage, titleOf } from '../../src/prose/passage';
import { keepsTo, STANDING_TITLE, WARNING_TITLE } from '../../src/prose/wording';
import { anyCase } from '../../src/text/any-case';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';
import { frontPage } from './front-page';

const LONGEST = 240;
const CLICHE = anyCase(
  /best practices|(?:clean|readable|maintainable|quality|self-documenting|efficient)\b.{0,30}\bcode|\bcode\b.{0,20}\b(?:clean|readable|maintainable|simple)|(?:meaningful|descriptive|clear|good)\b.{0,30}\bnam|well-named|errors? (?:gracefully|properly|appropriately)|(?:proper|appropriate|robust|comprehensive) error handling|\b(?:dry|kiss|yagni|solid)\b|repeat yourself|functions? (?:small|short|focused)|small,? focused functions|single responsibility|(?:comprehensive|good|thorough) (?:unit )?(?:tests|documentation)|test\b.{0,20}\bthoroughly|edge cases|step by step|think carefully|helpful (?:\w+ )?assistant|you are an? (?:expert|senior|experienced)|keep (?:it|things) simple|premature optimi|(?:code )?duplication|(?:comment|document)\b.{0,20}\bcomplex|readability|clarity over clever|separation of concerns|magic numbers|(?:performance|security) in mind|fail fast|comments (?:where|when) (?:necessary|needed|appropriate)|tests for your code|well[- ]documented|document your code|(?:meaningful|clear|helpful) error messages|composition over inheritance|proper exception|deep nesting|over-?engineer|be consistent|(?:atomic|small|focused)\b.{0,20}\b(?:commits|changes)|comment sparingly|(?:validate|sanitize) (?:all )?(?:user )?inputs?/,
);
const WORDS = `always write follow use keep make sure ensure prefer avoid apply add consider handle think do don t not you your yourself
  when where possible appropriate necessary needed should must over rather than easy understand read well best practice industry standard
  coding programming software engineering engineer developer expert senior experienced helpful assistant clean readable maintainable
  high quality self documenting document documentation efficient simple code meaningful descriptive clear good name variable function
  method class identifier error handling gracefully properly proper appropriately robust comprehensive implement dry kiss yagni solid
  principle repeat small short focused single responsibility thorough thoroughly test unit edge case step carefully thing stupid premature
  optimization duplication comment complex logic readability maintainability clarity cleverness clever prioritize separation concern
  magic number performance security mind fail fast consistent modular reusable organized structured concise strive aim one maintain change
  provide message composition inheritance favor exception silent failure deep nesting overengineer explain each
  simplicity stick existing pattern atomic commit sparingly only validate sanitize user input minimal understandable first`;
/** For prose that is the product, such maxims are the house style. */
const PROSE_TITLE = anyCase(/\b(?:writing(?! (?:\w+ )?(?:code|tests))|tone|voice|prose|copy(?:writing)?|editorial)\b/);
const OTHER_SCRIPTS = /[\u0400-\u04ff\u3040-\u9fff]/;
const IN_OTHER_LANGUAGES =
  /^(?:(?:不要|避免)过度(?:设计|工程)|(?:TypeScript ?による)?型安全性を(?:確保|重視)する|(?:请)?(?:编写|保持)(?:代码)?(?:简洁|清晰|干净|整洁|可读|可维护|易读|易懂|高质量|[、，和且的]){1,8}(?:代码)?|遵循(?:最佳实践|\s?(?:DRY|SOLID|KISS)\s?原则)|使用有意义的(?:变量|函数|和)*(?:命名|名称|名)|ベストプラクティスに従\S{1,6}|(?:読みやすい|きれいな|クリーンな)コードを書\S{1,6}|(?:意味のある|わかりやすい)変数名を\S{1,9}|пиши(?:те)? чистый(?:,? и? ?(?:читаемый|понятный|поддерживаемый))* код|следуй(?:те)? лучшим практикам|используй(?:те)? (?:понятные|осмысленные) имена(?: переменных)?)[。.]?$/i;

function isCliche(passage: Passage): boolean {
  if (!passage.has(OTHER_SCRIPTS)) return keepsTo(passage.text, WORDS) && passage.has(CLICHE);
  if (passage.has(IN_OTHER_LANGUAGES)) return true;
  return passage.text.split(/[,，;；] ?/).every((clause) => IN_OTHER_LANGUAGES.test(clause));
}

function isGeneric(page: Page, passage: Passage): boolean {
  if (!passage.isProse || passage.size > LONGEST || passage.text.includes('`') || /[:：]\**$/.test(passage.text))
    return false;
  if (!isCliche(passage)) return false;
  const { lead } = passage.group;
  // Under a line such as "Use this tool for:", a cliché is a topic and no advice.
  if (WARNING_TITLE.test(titleOf(passage.section)) || (lead && !isLabel(lead) && !lead.has(STANDING_TITLE)))
    return false;
  return /\bcode\b/i.test(passage.text) || !page.titlesUp(passage.section).some((title) => PROSE_TITLE.test(title));
}

export const genericAdvice: Detector = {
  name: 'redundant/generic-advice',
  aliases: ['RED-GENERIC'],
  variants: [frontPage],
  summary: 'Stock text would fit any project, such as "write clean code" or a licence notice',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.claudeBestPractices,
  why: 'It costs tokens in every request and tells the model nothing about this project.',
  limits:
    'It takes a line only if every word of it is general, and knows English best. Whether such advice changes what a model does has not been measured.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': '- Write clean, readable code\n- Follow best practices\n- Prices are in cents\n' },
      at: 'CLAUDE.md:1-2',
      good: { 'CLAUDE.md': '- Check quotas in `Plan.build` and fail fast\n' },
    },
  ],
  find: (page) =>
    emptyStatements(
      page,
      (passage) => isGeneric(page, passage),
      'This advice says nothing about this project',
      'Delete it, or replace it with the specific case that went wrong.',
    ),
};
