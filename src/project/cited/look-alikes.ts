import type { Block } from '../../markdown/document';
import { anyCase } from '../../text/any-case';
import type { Range } from '../../text/ranges';
import type { Surroundings } from './documents';
import { speaksOfAnotherProject } from './other-projects';

const PLACEHOLDER_NAME = anyCase(
  /(?:^|[/._-])(?:foo|bar|baz|qux|xxx+|yyy+|xyz|nnn+|yyyy|your|my|some|something|whatever|placeholder)(?:$|[/._-])|(?:^|\/)(?:path\/to|to\/file)(?:$|[/.])|(?:^|\/)(?:(?:file|script|skill|feature|package|module|component|service|project|app|plugin|branch|test|rule|command|tool|agent|provider)[-_]?)?name(?:$|[/.])|(?:^|\/)(?:example|sample|file|path|url|link|[xyn])\d?(?:\.\w+)*$|(?:^|\/)new[-_][a-z]+(?:$|[/.])|_(?:name|yours)(?:$|[/.])/,
);
const PLACEHOLDER_CASE =
  /(?:^|\/)(?:My|my|Your|your|Foo|foo|Some|New)[A-Z]|Foo|[Xx]xx|\/new[A-Z]|XX|YYYY|YYMM|TIMESTAMP|[a-z]Name(?:$|[/.])|(?:^|[/_.-])(?:[A-Z]+_)?(?:NAME|YEAR|DATE|ID|SLUG|LANG|LOCALE|N+|X|MM|DD)(?:$|[/_.-])|[/_-]v?(?:[NX]|VERSION)[/_.-]|\/[a-z]+_(?:[a-z]+_)*(?:[A-Z][a-z]+){2}/;

/** Whether a path stands for many, or for any: a pattern, a template or a made-up name. */
export function isPlaceholder(path: string): boolean {
  // Only a router gives brackets a meaning.
  if (path.includes('[') && !/(?:^|\/)(?:app|pages|routes|api)\//.test(path)) return true;
  return (
    /[*?<>{}$%|…=]|\.{3}|\[[^\]]*\](?!\/|\.\w)/.test(path) || PLACEHOLDER_NAME.test(path) || PLACEHOLDER_CASE.test(path)
  );
}

/** The relative path that a link's destination names; undefined for URLs, anchors, routes and bare words. */
export function linkedPath(destination: string): string | undefined {
  if (/^(?:[a-z][\w+.-]*:(?!\d)|[/#~@"'`\\]|www\.)/i.test(destination)) return undefined;
  const path = destination
    .replace(/[#?].*/s, '')
    .replace(/:\d+(?:[-:]\d+)?$/, '')
    .replace(/\\(?=[_()[\] ])/g, '')
    .replaceAll('\\', '/')
    .replace(/(?:%[\da-f]{2})+/gi, (escaped) => Buffer.from(escaped.replaceAll('%', ''), 'hex').toString());
  const isHost = /^(?:[\w-]+\.)+(?:com|org|net|io|dev|ai|app|co)(?:\/|$)/.test(path);
  return !isHost && !path.includes('\0') && /\/|\.[a-z]\w{0,9}$/i.test(path) ? path : undefined;
}

const REACH = 240;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs|ex))[.!?](?:\s|$)|[。！？]/g;

/** The words before and after a range, as far as its sentence goes, without the inside of code spans. */
export function sentenceAround(text: string, range: Range, block: Range): [before: string, after: string] {
  const plain = (part: string) => part.replace(/`[^`\n]*`/g, '`').replace(/\]\([^()\s]*\)/g, ']');
  const before = text.slice(Math.max(block.start, range.start - REACH), range.start).replace(/`[^`\s]*$/, '');
  const after = text.slice(range.end, Math.min(block.end, range.end + REACH)).replace(/^[^`\s]*`/, '');
  return [plain(before).split(SENTENCE_END).at(-1) ?? '', plain(after).split(SENTENCE_END)[0] ?? ''];
}

export const EXAMPLE_WORDS = anyCase(
  /\b(?:e\.?g\b|i\.e\b|ex[.:]|examples?\b(?! (?:in|at|of|are|is|live))|for instance|such as|like\b|say\b|suppose|imagine|z\. ?b\.|beispiel|ejemplo|exempl[eo]|p\. ?ex)|例|比如|など|예:|예를|예시|например/,
);
const OPTIONAL_WORDS = anyCase(
  /\b(?:if (?:[\w`]+ +){0,4}(?:exists?|present|available|missing|absent|needed|any|there|has|have)|(?:when|where) (?:present|available|it exists)|optional(?:ly)?|only (?:while|during|until)|temporar(?:y|ily)|on first (?:run|use)|not (?:yet )?exist|n't exist|no longer|formerly|previously|used to|(?:was|were|been|is|are|now) (?:removed|deleted|renamed|moved|replaced|gone|dropped)|deprecated|planned|future|to be (?:created|added|written)|not yet|(?:git-?)?ignored|untracked|not (?:committed|tracked|checked in|in (?:git|the repo))|(?:(?:auto-?)?generated|created|written|produced|saved)(?! from `)|(?:in|from|of) the (?!main |git |same |whole )\S+ repo\w*|at (?:run|build)[ -]?time|upstream|(?:other|another|separate|sibling|external|target|their|user's|consumer|downstream) (?:repo\w*|project|app)s?)\b|\((?:removed|deleted|new|todo)\)|存在|あれば|生成|作成|创建|删除|削除|废弃|廃止|생성|있으면|삭제|созда|генерир|если есть|удал/,
);
const MAKING_WORDS = anyCase(
  /\b(?:(?:creat(?:e|es|ing)|generat(?:e|es|ing)|produces?|emits?|scaffolds?|outputs?|writes?|saves?|mkdir|touch)\b|(?:add|adds|adding)(?: an?| new| the file)*\W*$|(?:copy|copies|rename|move|export|download|extract|clone|compile|build|install|log)s? (?:\S+ ){0,5}(?:to|into|as)\W*$|new (?:file|folder|directory)|(?:no|not|never|avoid|instead(?: of)?|rather than|delete|remove|old|legacy)\W*$|(?:never|not|n't) (?:use|add|commit|put|place|recreate|reintroduce|introduce)|there is no)/,
);

/** Whether the sentence around a reference allows for its absence: as an example, an output, an option or history. */
export function speaksOfAbsentThing(text: string, range: Range, block: Range, isLink = false): boolean {
  const [before, after] = sentenceAround(text, range, block);
  // A link is there to be followed, whatever the sentence is about, unless it shows how to write one.
  if (isLink) return /\b(?:e\.g\.|example:|like(?: this)?:?|such as|format:|syntax:)\W{0,4}\[[^\]]*\]\($/i.test(before);
  // A verb of making speaks of the path only within its own clause.
  const clause = before.split(/[,:;] (?=(?:read|see|check|consult|follow|the|they|it) )/).at(-1) ?? '';
  return (
    /^\W*an? (?:\w+ ){1,2}(?:at|named|called)\W*$/i.test(before) ||
    EXAMPLE_WORDS.test(before) ||
    MAKING_WORDS.test(clause) ||
    OPTIONAL_WORDS.test(`${before.trimEnd()} \` ${after}`)
  );
}

const IMAGINED_LEAD = anyCase(
  /\b(?:e\.g|for (?:example|instance)|examples?\W*$|such as|like\W*$|(?:will|would|should|must) (?:\w+ ){0,2}(?:create|generate|produce|look|contain|have|follow)|creat(?:e|es|ed|ing)|generate[sd]?|scaffolds?|outputs?\W*$|(?:each|every|new) (?:\w+ ){0,2}(?:has|have|contains?|follows?|needs?|gets?|should|must|is)|typical|proposed|planned|target (?:structure|layout)|removed|deleted|legacy|bad|wrong|incorrect|avoid|don't|do not|never)\b|例|示例|예시|например|❌/,
);
const IMAGINED_HEADING = anyCase(
  /^\W*(?:(?:an? |good |bad )?example\b|sample\b)|\b(?:example|template|roadmap|planned|proposed|future|todo|backlog|change ?log|history|recent changes|removed|deprecated|migration|generated|output|artifacts|anti-?patterns?)\W*$|示例|例$|예시/,
);

/** Whether a block stands under a lead-in or a heading that announces examples, plans, outputs or history. */
export function isUnderImaginedLead({ leads, headings }: Surroundings): boolean {
  const lastWords = ({ content }: Block) =>
    content
      .slice(-REACH)
      .replace(/`[^`\n]*`/g, '`')
      .split(/[.!?]\s+(?=[A-Z])/)
      .at(-1) ?? '';
  const isLead = (block: Block) => block.parent?.type === 'item' || /[:：]\W{0,3}$/.test(block.content.slice(-5));
  return (
    [...leads, ...headings.slice(0, 1)].some((lead) => isLead(lead) && IMAGINED_LEAD.test(lastWords(lead))) ||
    headings.some((heading, index) => (index === 0 || heading.level > 1) && IMAGINED_HEADING.test(lastWords(heading)))
  );
}

const DENIAL = anyCase(
  /(?:\b(?:no|not|never|avoid|instead of|rather than|old|former|add|define)|(?:never|not|n't) (?:use|run|call|invoke)|❌)\W*$|\b(?:bad|wrong|incorrect)\b/,
);
const ABSENCE = anyCase(
  /\b(?:if (?:\w+ ){0,4}(?:exists?|present|available|defined|configured|installed|has)|(?:when|where) available|(?:not|n't) (?:yet )?(?:exist|available|defined|implemented|configured)|no longer|formerly|(?:was|were|been) (?:removed|renamed|replaced)|planned|not yet|or (?:the )?(?:equivalent|similar)|(?:other|another|separate|their|generated|consumer|downstream) (?:repo\w*|project|app)s?)\b|存在|あれば|있으면|если есть/,
);

/** Whether the words around a command or a skill's name say that it is an example, is forbidden or may be absent. */
export function deniesCommand([before, after]: readonly [string, string], around: Surroundings): boolean {
  const { leads, headings } = around;
  if (speaksOfAnotherProject(`${before} ${after}`, around)) return true;
  if (EXAMPLE_WORDS.test(before) || DENIAL.test(before) || ABSENCE.test(`${before} \` ${after}`)) return true;
  const lead = leads[0]?.content.slice(-REACH) ?? '';
  const heading = headings[0]?.content.slice(0, REACH) ?? '';
  return (
    DENIAL.test(lead.slice(-30)) ||
    ABSENCE.test(lead) ||
    /\b(?:planned|future|roadmap|removed|deprecated)\b/i.test(heading)
  );
}
