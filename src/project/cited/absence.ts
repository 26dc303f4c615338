import type { Block } from '../../markdown/document';
import { anyCase } from '../../text/any-case';
import type { Range } from '../../text/ranges';
import type { SourceFile } from '../../workspace/source-file';
import { columnTitleOf, surroundingsOf } from './documents';
import { sentenceAround } from './look-alikes';

// The words that bear on a path itself. Unlike the looser ones of look-alikes.ts, they count even against proof.

const REACH = 240;
const LONGEST_REMARK = 100;

/** A remark on a path, as opposed to one on what its code does: "(generated)", but not "serves saved searches". */
const ABSENT_BY_REMARK = anyCase(
  /(?:^|[(,;[—–-])\W{0,4}(?:(?:auto-?)?generated|created|written|produced|built|downloaded|optional|planned|future|todo|wip|new|temporary|deprecated|removed|deleted)(?: ?[),;.\]|:]|\W*$| (?:by|on|at|when|during|after|in|from|if)\b)|\b(?:(?:git-?)?ignored|untracked|not (?:yet|committed|tracked|checked in|in (?:git|the repo))|to be (?:created|added|written)|if (?:it )?(?:exists?|present|any|needed)|(?<=\()if \w+|when present|coming soon)\b|生成|予定|待实现|计划|예정|생성/,
);
const GOVERNING_WORDS = anyCase(
  /\b(?:creates?|generates?|produces?|emits?|writes?|touch|mkdir|into|(?<!-)(?:write|writes|written|saves?|saved|outputs?|export(?:s|ed)?|generate[sd]?|create[sd]?|download(?:s|ed)?|extract(?:s|ed)?|cop(?:y|ies|ied)|log(?:s|ged)?) (?:(?!(?:is|are|lives?|sits?|defined|described|documented|listed)\b)\S+ ){0,5}(?:to|into|as|at|in|under))(?: an?| the| new| file| folder| directory)*\W*$/,
);
const DENYING_WORDS = anyCase(
  /(?:\b(?:no|not|never|avoid|instead(?: of(?: \w+ing)?)?|rather than|(?<!(?:not|never|n't) )(?:delete|remove)|(?:never|not) (?:use|add|commit|create|recreate|reintroduce))|n't (?:use|add|commit|create|recreate|reintroduce))(?: an?| the| any)?(?: `,?(?: n?or| and)?)*[^\w(]*$/,
);
/** "Do not create files like …", up to the end of its clause. */
const FORBIDS_MAKING = anyCase(
  /\b(?:never|do not|don['’]t|avoid) (?:re-?)?(?:creat|add|put|plac|introduc|nam)\w*\b(?:(?![;:—]|\b(?:instead|use|see|in|into|to|under)\b).)*$/s,
);
const SOURCE_CODE = /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|go|rs|java|kts?|swift|[ch](?:pp)?|cs|php|exs?|dart|sh)$/;

export function isSourceCode(path: string): boolean {
  return SOURCE_CODE.test(path);
}

/** "If `x` exists". */
export function isConditional([before, after]: readonly [string, string]): boolean {
  return (
    /\b(?:if|when|unless|whether)(?: an?| the)?(?: \[[^\]]*|(?: `,?(?: and| or)?)*)\W*$/i.test(before) &&
    /^\W*(?:\w+ ){0,2}(?:exists?|present|missing|absent)/.test(after)
  );
}

export function forbidsPath(text: string, cited: Range, block: Range): boolean {
  const [before] = sentenceAround(text, cited, block);
  return DENYING_WORDS.test(before) || FORBIDS_MAKING.test(before);
}

/** Whether the words that bear on the path itself make it an output, an option or a thing to avoid. */
export function isAbsentByDesign(text: string, cited: Range & { path: string }, block: Range): boolean {
  const [before, after] = sentenceAround(text, cited, block);
  // A remark further on, or after another name, is about something else.
  const remark = after
    .replace(/^(?:\W{0,3}(?: and| or)? `)+/, '')
    .slice(0, LONGEST_REMARK)
    .replace(/`.*/s, '`');
  if (allowsAbsence(remark.replace(/^\W*(?:is|are) /, '').replace(/^\W*example\b/i, ''))) return true;
  return forbidsPath(text, cited, block) || comesAndGoes(cited.path, [before, after]);
}

/** Whether the sentence has the file written, or reckons with its absence. */
export function comesAndGoes(path: string, sentence: readonly [string, string]): boolean {
  const [before] = sentence;
  if (isConditional(sentence)) return true;
  return GOVERNING_WORDS.test(before) && (!SOURCE_CODE.test(path) || /\bcreate\W*$/i.test(before));
}

const GONE_WORDS = anyCase(
  /\b(?:removed|deleted|renamed|moved|replac(?:ed|es)|retired|dropped|gone|dead|merged|folded|split|extracted|ported|migrated|superse|obsolete|deprecated|legacy|former|previous|earlier|original(?:ly)?\b|old\b|once\b|was\b|were\b|had\b|used to|no longer|any ?more|there (?:is|are) no|(?:not|n't) (?:\w+ )?exist|re-?(?:add|introduce|create)|bring back|elimin|borr|remov|antig|supprim|ancien|entfernt|gelöscht)|~~|删除|移除|迁移|废弃|已不|旧|削除|移行|廃止|삭제|제거|удал/,
);
const RECORD_HEADING = anyCase(
  /\b(?:change ?log|history|recent (?:\w+ )?(?:changes|updates|work|fixes)|changes made|summary of changes|completed|done|release notes|session (?:log|notes)|lessons(?: learned)?|post-?mortem)\b(?: (?:work|tasks|features|phases))?\W*(?:\(.*)?$|^\W*(?:\w+ )?(?:20\d\d-\d\d|[a-z]{3,9} \d\d?, 20\d\d)/,
);
const PLAN_STAGE = anyCase(/^\W*(?:phase|milestone|sprint|week) ?\d/);
const LIST_OF_REMOVED =
  /^\W*(?:(?:what )?(?:was |has been |we )?(?:removed|deleted|retired)\b|dead code\b)|\b(?:removed|deleted)\W*:\W*$/i;

/** Whether the words after a name lead on to its new name. */
export function pointsOnward(after: string): boolean {
  return /^\W{0,3}(?:→|-+>|=>|⇒|is now|became)\s*`/.test(after);
}

/** Whether a block says of a name, at any of its mentions, that it is no more. */
export function declaresGone(name: string, { content }: Block): boolean {
  return content
    .split(name)
    .slice(1)
    .some((rest) =>
      /^[`()]* (?:is|was|has been) (?:gone|removed|deleted)\b(?! (?:by|from|when|after|on)\b)/.test(rest),
    );
}

/** Whether the sentence, its lead-in or its heading tells that something is no more. */
export function tellsOfRemoval(file: SourceFile, cited: Range, block: Block): boolean {
  const { leads, headings } = surroundingsOf(file, block);
  const sentence = sentenceAround(file.text, cited, block.type === 'code' ? file.lineAround(cited.start) : block);
  const setting = [leads[0], headings[0]].map((own) => own?.content.slice(-REACH / 2) ?? '');
  if (block.type === 'row') setting.push(columnTitleOf(file, cited, block));
  return [...sentence, ...setting].some((words) => GONE_WORDS.test(words)) || pointsOnward(sentence[1]);
}

/** A section called "Changelog" with no date or version in it tells how to write one. */
function isAboutChangelog(file: SourceFile, heading: Block): boolean {
  const section =
    /change ?log|release notes/i.test(heading.content) && file.markdown.sections.find((own) => own.heading === heading);
  return !!section && !/^[\s#*|[-]*(?:v?\d+\.\d|20\d\d)/m.test(file.slice(section));
}

/** Whether a block is an entry in a record of past work or a task in a plan, which stay true when their files go. */
export function isInRecord(file: SourceFile, block: Block): boolean {
  const { leads, headings } = surroundingsOf(file, block);
  return (
    [leads[0], headings[0]].some((own) => own && LIST_OF_REMOVED.test(own.content.slice(-REACH))) ||
    /^\W*20\d\d-\d\d|^\W{0,3}\[x\]|\b(?:has|have) been (?:\w+ )?(?:completed|finished|implemented)\b/i.test(
      block.content.slice(0, REACH),
    ) ||
    (/^\W{0,3}\[ \]/.test(block.content) && PLAN_STAGE.test(headings[0]?.content ?? '')) ||
    headings.some((heading) => RECORD_HEADING.test(heading.content.slice(0, REACH)) && !isAboutChangelog(file, heading))
  );
}

/** Whether a comment, such as one in a drawn tree, allows for the thing's absence. */
export function allowsAbsence(comment: string): boolean {
  return (
    ABSENT_BY_REMARK.test(comment) || /^\W*(?:\w+ )?(?:output|cache|local(?: only)?|runtime|example)\b/i.test(comment)
  );
}
