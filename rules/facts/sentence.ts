/** A change to the text around a value: how many characters go on each side of it, and what replaces the whole. */
export interface Rewording {
  before: number;
  after: number;
  text: string;
}

/** The ways to speak of a fact's source. */
export interface Phrases {
  /** Such as "database port". */
  name: string;
  /** Completes a noun: "in `db.json`". */
  where: string;
  /** Stands alone: "see `db.json`". */
  pointer: string;
}

const WRAPPERS = ['``', '**', '""', "''", '<>', '“”'];
const NOUN =
  '(?:port|project(?: id)?|account(?: id)?|bucket|host(?:name)?|server|region|cluster|namespace|database|url|endpoint|address|domain|folder|directory|path|queue|topic|version|id)';
const GOVERNOR =
  '(?:at|on|to|in|into|from|via|with|against|under|through|for|of|(?:us|call|hit|open|visit|ping|target|expos|serv|bind|check|need|expect|reach|requir)(?:e|es|s)?|using|query|deploy|try|see|select|choose|pick|prefer|fetch|install)';
const TAKES_OBJECT = new RegExp(`(?:^|[\\s(])${GOVERNOR} $`, 'i');
const LABELLED = new RegExp(`(?<=^|[\\s(])(?:(?:the|our) )?(?:(?:tcp|gcp|aws|s3) )?(${NOUN}) $`, 'i');
const NOUN_FOLLOWS = new RegExp(`^ (${NOUN})\\b`, 'i');
const OPENS_SENTENCE = /(?:^\s*(?:[-*+>] |\d+[.)] )?|[.!?] )$/;
const ENDS_PHRASE =
  /^(?:\s*$|[.,;:!?)](?:[\s).]|$)| [(|—–-]| (?:and|or|but|for|in|on|at|to|with|when|while|if|unless|by|as|from|via|over|before|after|during|so|because|only|instead|locally|first|directly|using|is|was|must|should)\b)/;

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
}

function holdsWords(text: string, name: string): boolean {
  const words = wordsOf(text);
  return wordsOf(name).every((word) => words.includes(word));
}

/** "the database port in `db.json`", or, where the name lacks the sentence's noun, "the region given as home in …". */
function nounPhrase({ name, where }: Phrases, noun = ''): string {
  return `the ${holdsWords(name, noun) ? name : `${noun.toLowerCase()} given as ${name}`} ${where}`;
}

/** A phrase where a subject or an object stood. */
function asNoun(before: string, after: string, phrase: string): string | undefined {
  if (!ENDS_PHRASE.test(after)) return undefined;
  if (TAKES_OBJECT.test(before)) return phrase;
  return OPENS_SENTENCE.test(before) && /^ (?:is|was|must|should) /.test(after) ? `T${phrase.slice(1)}` : undefined;
}

function rewordBare(before: string, after: string, phrases: Phrases): Rewording | undefined {
  const inPlace = (text: string | undefined) => (text === undefined ? undefined : { before: 0, after: 0, text });
  const isNamed = holdsWords(before, phrases.name);
  const isLabelled = /(?::[*_]{0,2} +|\| *| [=—–-] )$/.test(before) && /^(?:\.?\s*$| *\|| \()/.test(after);
  if (isLabelled || (before.endsWith(' (') && after.startsWith(')'))) {
    return inPlace(isNamed ? phrases.pointer : nounPhrase(phrases));
  }
  if (/\b(?:is|be|remains) $/.test(before) && ENDS_PHRASE.test(after)) {
    return inPlace(isNamed ? `the one ${phrases.where}` : nounPhrase(phrases));
  }

  // "on port 5432" and "in the shop-prod project": the noun and its article go with the value.
  const [label = '', noun] = LABELLED.exec(before) ?? [];
  const article = /(?<=^|\s)(?:the|our) $/i.exec(before)?.[0] ?? '';
  const [trailing = '', trailingNoun] = (article && NOUN_FOLLOWS.exec(after)) || [];
  const [lead, tail] = trailing ? [article, trailing] : [label, ''];
  const rest = before.slice(0, before.length - lead.length);
  const phrase = nounPhrase(phrases, trailingNoun ?? noun);
  const text =
    lead && rest.endsWith(' (') && after.startsWith(')') ? phrase : asNoun(rest, after.slice(tail.length), phrase);
  return text === undefined ? undefined : { before: lead.length, after: tail.length, text };
}

/**
 * Puts a reference where a value stands between `before` and `after` in a sentence.
 * Undefined unless the words on both sides are known to take one.
 */
export function reword(before: string, after: string, phrases: Phrases): Rewording | undefined {
  let depth = 0;
  while (WRAPPERS.includes(before.charAt(before.length - 1 - depth) + after.charAt(depth))) depth++;
  const bare = rewordBare(before.slice(0, before.length - depth), after.slice(depth), phrases);
  return bare && { before: bare.before + depth, after: bare.after + depth, text: bare.text };
}
