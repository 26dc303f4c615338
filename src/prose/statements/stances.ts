import { anyCase } from '../../text/any-case';
import type { SourceFile } from '../../workspace/source-file';
import { CHOICES } from './choices';
import { type Sentence, sentencesOf } from './sentences';

/** What a sentence orders, in a form that can be looked up. Two stances on one `subject` with different sides are opposed. */
export interface Stance {
  sentence: Sentence;
  subject: string;
  /** `do`, `don't`, or the option chosen. */
  side: string;
}

const SUBJECT =
  /^(?:(?:please|you|we|agents?|claude|this (?:project|repo|repository|codebase)|must|should|shall|make sure to|be sure to)\s+)*/i;
const FORBIDS = /^(?:never(?: ever)?|do not(?: ever)?|don'?t(?: ever)?|not|mustn't|shouldn't|avoid|no)\s+/i;
const IMPERATIVE = anyCase(
  /^(?:uses?|prefer|write|run|commit|push|add|include|indent|keep|put|mock|squash|rebase|amend|edit|modify|create|update|ask|skip|import|export|throw|log|format|install|sign|merge)\b/,
);
/** A condition or an exception lets an order stand beside its opposite. */
const QUALIFIED = anyCase(
  /\b(?:unless|except|if|until|without|otherwise|but|sparingly|possible|only (?:for|in|when|on)|or|either|may|can)\b|\?$|"/,
);
const CONTRAST = /,? \(?(?:and )?(?:not|never|instead of|rather than|over) /i;
const REASON = /(?:,? (?:because|since|so that|as it)\b| [-–—] |—| \().*/i;
const FILLER =
  /^(?:an?|the|all|any|every|each|your|our|their|its|this|for|to|in|of|with|as|at|and|always|ever|only|exclusively|consistently|everywhere|anywhere|everything|here|project|repo|repository|codebase|code|use[sd]?|using|prefer|time)$/;
const NUMBERS: Record<string, string> = { two: '2', four: '4' };

function termsOf(clause: string): string[] {
  return clause
    .toLowerCase()
    .replace(/\b(2|4|two|four)[ -]spaces?/g, (_, width: string) => `${NUMBERS[width] ?? width}-space`)
    .replace(/\b(single|double|named|default|es) (quote|export|module)/g, '$1-$2')
    .split(/[\s,]+/)
    .filter((word) => word !== '' && !FILLER.test(word))
    .map((word) => word.replaceAll('`', '').replace(/(?<=^[a-z\d-]{2,}[^s])s$/, ''));
}

/** "avoid mocking" as "mock". */
function withPlainVerb([verb = '', ...rest]: string[]): string[] {
  return [verb.replace(/(?<=.{3})(?:ing|e)$/, '').replace(/([a-z])\1$/, '$1'), ...rest];
}

function* stancesOn(sentence: Sentence, clause: string, isForbidden: boolean): Iterable<Stance> {
  const terms = termsOf(clause);
  if (terms.length === 0 || terms.some((term) => /^(?:it|them|that|these|those|so|both|one)$/.test(term))) return;
  const side = isForbidden ? "don't" : 'do';
  for (const { topic, options, neutral } of CHOICES) {
    const named = Object.keys(options).filter((option) => terms.some((term) => options[option]?.test(term)));
    const [option] = named;
    if (option === undefined || named.length > 1) continue;
    const scope = terms.filter((term) => !options[option]?.test(term) && !neutral.test(term)).join(' ');
    yield { sentence, subject: `${option}\n${scope}`, side };
    // Several ways of naming go together, each for its own things.
    if (!isForbidden && (topic !== 'naming' || scope !== ''))
      yield { sentence, subject: `${topic}\n${scope}`, side: option };
    return;
  }
  yield { sentence, subject: withPlainVerb(terms).join(' '), side };
}

function* stancesIn(sentence: Sentence): Iterable<Stance> {
  const text = sentence.text.replace(SUBJECT, '');
  const ban = FORBIDS.exec(text)?.[0];
  const isOrder =
    ban !== undefined ||
    /^(?:always|only) /i.test(text) ||
    IMPERATIVE.test(text) ||
    /\b(?:must|should)\b/i.test(sentence.text.slice(0, -text.length));
  if (!isOrder) return;
  const [first = '', rejected] = text.slice(ban?.length).split(CONTRAST);
  const main = first.replace(REASON, '');
  if (QUALIFIED.test(first) || /\b(?:unless|except|if|when)\b/i.test(rejected ?? '')) return;
  if (sentence.isUnderBan && !ban && /^always /i.test(text)) return;
  const isForbidden = ban !== undefined || sentence.isUnderBan;
  // "Prefer A over B for C": what follows B narrows both sides.
  const [, other = '', scope = ''] =
    /^(.*?)((?: (?:for|in|on) .*)?)$/.exec(rejected?.replace(REASON, '').replace(/\)$/, '') ?? '') ?? [];
  yield* stancesOn(sentence, main + scope, isForbidden);
  const ownScope = / (?:for|in|on|to|when) .*/.exec(main)?.[0] ?? '';
  if (!isForbidden && other !== '' && /^(?:always |only )?(?:use|prefer)/i.test(main))
    yield* stancesOn(sentence, other + ownScope + scope, true);
}

function findStances(file: SourceFile): Stance[] {
  return [...sentencesOf(file)].flatMap((sentence) => [...stancesIn(sentence)]);
}

export function stancesOf(file: SourceFile): Stance[] {
  return file.memo(findStances);
}
