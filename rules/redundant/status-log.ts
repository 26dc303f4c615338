import type { Claim } from '../../src/prose/claims';
import { type Passage, sectionsUp, sizeOf, titleOf } from '../../src/prose/passage';
import { plainHistory } from '../../src/prose/plain-sections';
import { movableIn, withEmptiedHeading, withLead } from '../../src/prose/sections/movable';
import { FIRM_RULE, IMPERATIVE, inAnyScript, mayMention } from '../../src/prose/wording';
import { anyCase } from '../../src/text/any-case';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';

const SMALLEST = 45;
const FEWEST_ENTRIES = 3;
/** Every heading that the next three patterns match has one of these. */
const TITLE_STEMS =
  'road log todo to-do milestones future planned upcoming remaining pending outstanding what completed done finished implemented shipped recent latest history release status progress next phase';
const PLAN_TITLE = inAnyScript(
  /^(?:[\w.]{1,20} ){0,2}(?:road ?map|backlog|to-?dos?(?: list)?|milestones)$|^(?:future|planned|upcoming|remaining|pending|outstanding) (?:\w+ )?(?:work|tasks|features|enhancements|improvements|plans|ideas|considerations)\b|^(?:planned|what['’]s next)$/,
  /路线图|待办|(?:未来|后续|开发)[计规]划|ロードマップ|今後の|로드맵|향후|дорожная карта|^планы/,
);
const PAST_TITLE = inAnyScript(
  /^(?:recently )?(?:completed|done|finished|implemented|shipped)(?: (?:tasks|work|features|items|phases|milestones))?$|^(?:recent|latest) (?:\w+ )?(?:changes|updates|fixes|work|improvements|additions|activity|progress)\b|^(?:version|change|update|revision|development|session|work|progress) (?:history|log)\b|^what['’]s new/,
  /更新(?:日志|记录|历史|履歴)|变更(?:记录|日志)|変更履歴|已完成|最近(?:更新|の変更)|完了(?:した|済み)|実装済み|변경 이력|история изменений|^выполнено/,
);
/** These head a rule about the change log as often as the log itself, so the entries decide. */
const DOUBTFUL_TITLE = anyCase(
  /^(?:change ?log|release notes|history|(?:\w+ )?(?:status|progress)|next steps|phase \d)\b|进度|進捗|статус/,
);
const RULE_TITLE = anyCase(
  /\b(?:format|rules?|polic\w+|guidelines?|conventions?|checklist|definition|how|when|before|updating|writing|comments?)\b/,
);
const DONE = anyCase(/^\[x\]|^\W{0,4}\d{4}[-/.年]\d\d?[-/.月]|^\W{0,4}v?\d+\.\d+\.\d+\W{0,3}[-–—:(]/);
const STATUS = /^\[[ x]\]|✅|🚧|⏳|\b20\d\d-\d\d|^\W{0,4}v?\d+\.\d+/im;

function logClaim(passages: Passage[], title: string): Omit<Claim, 'ranges'> {
  return {
    passages,
    message: `${title ? `"${title}"` : 'This list'} records plans or past work, which few tasks need and which goes out of date`,
    help: 'Move it to an archive, an issue tracker or the change log.',
    key: title,
    proposal: { action: 'archive', type: 'stale' },
  };
}

export const statusLog: Detector = {
  name: 'redundant/status-log',
  summary: 'The instructions hold a roadmap, a list of finished work or a change log',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.claudeBestPractices,
  why: 'It describes another time than the present, grows with every session and is paid for in every request. Git and the tracker hold the same.',
  limits:
    'It goes by headings, dates and ticked boxes. An entry that states a lasting rule stays, and the rest is archived, not deleted.',
  examples: () => [
    {
      bad: {
        'CLAUDE.md':
          '## Roadmap\n\n- [x] Card payments for all regions\n- [ ] Gift vouchers\n- [ ] A second warehouse\n',
      },
      at: 'CLAUDE.md:1-5',
      good: {
        'CLAUDE.md':
          '## Before a pull request\n\n- [ ] Tests pass\n- [ ] The change log has an entry\n- [ ] Docs are current\n',
      },
    },
  ],
  *find(page) {
    for (const range of page.file.memo(plainHistory)) {
      const passages = page.wholeIn(range);
      const title = titleOf(page.sections.find(({ start }) => start === range.start));
      if (passages.length > 0) yield { ...logClaim(passages, title), ranges: [range] };
    }
    const isLasting = (passage: Passage) =>
      passage.forbids || passage.isPointer || (passage.isProse && passage.has(FIRM_RULE));
    for (const section of page.sections) {
      const title = titleOf(section).replace(/ ?[(（].*/, '');
      if (!mayMention(title, TITLE_STEMS)) continue;
      const isSure = PLAN_TITLE.test(title) || PAST_TITLE.test(title);
      if (!(isSure || DOUBTFUL_TITLE.test(title)) || RULE_TITLE.test(title)) continue;
      const all = page.freeBelow(section);
      const entries = all.filter(({ block }) => block.type === 'item' || block.type === 'table');
      const isDated = section.children.filter((child) => STATUS.test(child.heading.content)).length >= 2;
      const marked = entries.filter((entry) => entry.has(STATUS));
      if (!isDated && (isSure ? entries.length === 0 : sizeOf(marked) * 2 <= sizeOf(all))) continue;
      const isOrder = (passage: Passage) =>
        passage.block.type === 'paragraph' && passage.size > 40 && passage.has(IMPERATIVE);
      const part = movableIn(page, section, (passage) => isLasting(passage) || isOrder(passage));
      if (part && sizeOf(part.passages) >= SMALLEST) yield { ...logClaim(part.passages, titleOf(section)), ...part };
    }
    for (const group of page.groups) {
      const free = page.freeIn(group);
      const section = free[0]?.section;
      const done = free.filter((passage) => passage.block.type === 'item' && passage.has(DONE) && !passage.instructs);
      if (done.length < FEWEST_ENTRIES || done.length * 2 < free.length || sizeOf(done) < SMALLEST) continue;
      if (sectionsUp(section).some((above) => RULE_TITLE.test(titleOf(above)) && !page.isTitle(above))) continue;
      // A dated decision or lesson still holds.
      if (/decision|lesson|learn|gotcha|supported|compatib/i.test(titleOf(section)) || group.lead?.instructs) continue;
      const passages = withLead(
        page,
        free.filter((passage) => passage.has(STATUS) && !isLasting(passage) && !passage.isAnchored),
      );
      if (passages.length > 0)
        yield { ...logClaim(passages, titleOf(section)), ranges: withEmptiedHeading(page, section, passages) };
    }
  },
};
