/** The start and the end of a text, without its middle. */
export interface Ends {
  text: string;
  tail: string;
}

/** Moves a cut towards `limit` to the nearest line break, or else space, and off the middle of a surrogate pair. */
function cutNear(text: string, cut: number, limit: number): number {
  for (const separator of ['\n', ' ']) {
    const at = limit < cut ? text.lastIndexOf(separator, cut) : text.indexOf(separator, cut);
    if (at >= 0 && Math.abs(at - cut) <= Math.abs(limit - cut)) return at;
  }
  const unit = text.charCodeAt(cut);
  return unit >= 0xdc00 && unit <= 0xdfff ? cut + Math.sign(limit - cut || -1) : cut;
}

export function headOf(text: string, most: number): string {
  return text.length <= most ? text : text.slice(0, cutNear(text, most, most >> 1)).trimEnd();
}

export function tailOf(text: string, most: number): string {
  if (text.length <= most) return text;
  return text.slice(cutNear(text, text.length - most, text.length - (most >> 1))).replace(/^(?:\r?\n| )/, '');
}

/** At most `most` characters. A long message often ends with what it asks for, so a third goes to its end. */
export function endsOf(text: string, most: number): Ends {
  const forTail = most < 150 ? 0 : Math.floor(most / 3);
  return { text: headOf(text, most - forTail), tail: forTail === 0 ? '' : tailOf(text, forTail) };
}

const FENCE = /^\s*(?:```|~~~)/;
const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc|\d)\.)\s+(?=[^a-z\s])|(?<=[。！？])/;
const LIST_ITEM = /^\s*(?:[-*+]|\d{1,3}[.)])\s/;

/** The sentences outside code blocks, each a part of one line. A list stays with the sentence that announces it. */
export function splitSentences(text: string): string[] {
  const sentences: string[] = [];
  let inCode = false;
  let inList = false;
  for (const line of text.split(/\r?\n/)) {
    if (FENCE.test(line)) inCode = !inCode;
    if (inCode || FENCE.test(line) || line.trim() === '') continue;
    if (inList && LIST_ITEM.test(line)) {
      sentences.push(`${sentences.pop()}\n${line.trimEnd()}`);
      continue;
    }
    for (const sentence of line.trim().split(SENTENCE_END)) if (sentence.trim() !== '') sentences.push(sentence.trim());
    inList = /:\**$/.test(line.trimEnd().slice(-4));
  }
  return sentences;
}

const RULE =
  /(?<!\b(?:it|this|that|I|they|is|was|has|have|had) )\b(?:always|never(?! mind)|must(?! have| be (?:a|an|the|something) ))\b|\b(?:from now on|going forward|make sure|be sure|remember(?: to| that|:)|under no circumstances|at all times|whenever you|every time you|(?:not allowed|forbidden|off.limits)|(?:I|we) (?:prefer|only use|don['’]t want)|should(?: not|n['’]t| only)|(?:important|rules?|constraints?|requirements?|conventions?|instructions?):)/i;
const ORDER =
  /(?:^[-*+\d.) ]{0,6}|[,;:] |\b(?:and|but|also|please|you|just) )(?:do not|don['’]t(?! (?:know|think|see|understand|worry))|avoid|only (?:use|edit|change|touch|run)|prefer|keep(?! going)|stick (?:to|with)|stop \w+ing|no (?:new|more)|use\b.{1,80}\b(?:instead|not|rather than|only|everywhere|for (?:all|every)))\b/i;
const RULE_IN_OTHER_LANGUAGES =
  /\b(?:niemals|immer|jamais|toujours|nunca|siempre|sempre)\b|никогда|всегда|不要|必须|始终|禁止|必ず|ないで|絶対|항상|절대|반드시/i;
const DECISION =
  /\b(?:decid(?:ed?|ing)|decision|chose|choosing|opt(?:ed|ing) for|settled on|agreed|go(?:ing)? with|went with|instead of|rather than|because|root cause|the (?:cause|fix|problem|bug|plan) (?:is|was)|turn(?:s|ed) out|switch(?:ed|ing) to|(?:I|we)(?:['’]ll| will) (?:use|keep|store)|let['’]s use)\b/i;

/** Whether a sentence of the user's reads as a rule that outlasts its message. */
export function isStandingInstruction(sentence: string): boolean {
  if (/^(?:why|what|how|where|does|did|is|are)\b/i.test(sentence) && sentence.endsWith('?')) return false;
  return RULE.test(sentence) || ORDER.test(sentence) || RULE_IN_OTHER_LANGUAGES.test(sentence);
}

export function isDecision(sentence: string): boolean {
  return !sentence.endsWith('?') && DECISION.test(sentence);
}

/** The opening sentences that fit into `most` characters, a line each. */
export function opening(sentences: readonly string[], most: number): string {
  const taken: string[] = [];
  let length = 0;
  for (const sentence of sentences) {
    length += sentence.length + 1;
    if (length > most) break;
    taken.push(sentence);
  }
  return taken.join('\n');
}
