import { maskSecrets } from '../../text/secrets';
import { endsOf, isDecision, isStandingInstruction, opening, splitSentences } from './excerpt';
import type { Form } from './fit';
import type { Count, HandoffPosition, Piece } from './pieces';

export interface Message extends HandoffPosition {
  type: 'system' | 'user' | 'assistant' | 'summary';
  text: string;
}

const ENDURANCE = { narration: 0, exchange: 1, instruction: 2, task: 3 };
const BRIEF = 240;
const LONGEST_SENTENCE = 600;
const GREETING = /^(?:\/\S+|(?:hi|hello|hey|test|ok|continue|resume|good \w+)(?: \w+)?\W*)$/i;

/** Whole when short; else its opening sentences; else, where no sentence ends soon enough, its ends. */
export function briefForms(text: string, sentences: readonly string[], most = BRIEF): Form[] {
  if (text.length <= most) return [{ action: 'keep', text }];
  const first = opening(sentences, most);
  return [first === '' ? { action: 'condense', ...endsOf(text, most) } : { action: 'condense', text: first }];
}

class MessageSorter {
  readonly pieces: Piece[] = [];
  private readonly quoted = new Set<string>();

  constructor(private readonly count: Count) {}

  add(
    message: Message,
    traits: Pick<Piece, 'kind' | 'section' | 'priority' | 'forms'> & Partial<Piece>,
    text = message.text,
  ) {
    const role = message.type === 'summary' ? 'assistant' : message.type;
    this.pieces.push({ role, position: message.position, line: message.line, tokens: this.count(text), ...traits });
  }

  keep(message: Message, kind: Piece['kind'], section: Piece['section'], endurance: number, text = message.text) {
    this.add(message, { kind, section, priority: 'critical', endurance, forms: [{ action: 'keep', text }] }, text);
  }

  /** Keeps a prompt word for word. Should it have to be shortened, its rules can still be quoted on their own. */
  keepPrompt(message: Message, kind: 'task' | 'request', endurance: number): void {
    const rules = splitSentences(message.text).filter(isStandingInstruction);
    const section = kind === 'task' ? 'task' : 'inProgress';
    this.keep(message, kind, section, Math.max(endurance, rules.length > 0 ? ENDURANCE.instruction : 0));
    const partOf = this.pieces.at(-1);
    for (const text of message.text.length > BRIEF ? new Set(rules) : []) {
      const forms: Form[] = [{ action: 'keep', text }];
      this.add(message, { kind: 'instruction', section: 'keyContext', priority: 'high', forms, partOf }, '');
    }
  }

  /** Takes the rules and decisions out of an earlier message, and condenses the rest. */
  extract(message: Message, isNarration: boolean): void {
    const isUser = message.type === 'user';
    const sentences = splitSentences(message.text);
    const rest = sentences.filter((sentence) => {
      const isRule = isUser && isStandingInstruction(sentence);
      if (!isRule && !isDecision(sentence)) return true;
      const kind = isRule ? 'instruction' : 'decision';
      if (!this.isNew(sentence)) {
        this.add(message, { kind, section: 'decisions', priority: 'low', forms: [], omission: 'repeated' }, sentence);
      } else if (isRule) {
        this.keep(message, kind, 'keyContext', ENDURANCE.instruction, sentence);
      } else {
        const ends = sentence.length > LONGEST_SENTENCE ? endsOf(sentence, LONGEST_SENTENCE) : { text: sentence };
        this.add(
          message,
          { kind, section: 'decisions', priority: 'high', forms: [{ action: 'condense', ...ends }] },
          sentence,
        );
      }
      return false;
    });
    const isWhole = rest.length === sentences.length;
    const text = isWhole ? message.text : rest.join('\n');
    if (text === '') return;
    const kind = isUser ? 'request' : 'reply';
    if (isNarration || !this.isNew(text)) {
      const omission = isNarration ? 'narration' : 'repeated';
      this.add(message, { kind, section: 'done', priority: 'low', forms: [], omission }, text);
      return;
    }
    const forms = briefForms(text, rest).map((form): Form => (isWhole ? form : { ...form, action: 'condense' }));
    this.add(message, { kind, section: 'done', priority: 'medium', forms }, text);
  }

  private isNew(text: string): boolean {
    return this.quoted.size < this.quoted.add(text).size;
  }
}

/** `firstLatest` is the number of the first exchange that is kept word for word. */
export function messagePieces(recorded: readonly Message[], firstLatest: number, count: Count): Piece[] {
  const messages = recorded.map((message) => ({ ...message, text: maskSecrets(message.text).trim() }));
  const prompts = messages.filter(({ type }) => type === 'user');
  const task = prompts.find(({ text }) => text.length > 40 || !GREETING.test(text)) ?? prompts[0];
  const summary = messages.findLast(({ type }) => type === 'summary');
  const sorter = new MessageSorter(count);

  for (const [index, message] of messages.entries()) {
    const isNarration = message.type === 'assistant' && messages[index + 1]?.type === 'assistant';
    if (message.type === 'system') sorter.keep(message, 'system', 'keyContext', ENDURANCE.instruction);
    else if (message === task) sorter.keepPrompt(message, 'task', ENDURANCE.task);
    else if (message.type === 'summary') {
      // A transcript that opens with a summary has no other record of the task.
      if (message.exchange === 0) sorter.keep(message, 'summary', 'task', ENDURANCE.instruction);
      else {
        const condensed = briefForms(message.text, splitSentences(message.text), 5 * BRIEF);
        const forms: Form[] = message === summary ? [{ action: 'keep', text: message.text }, ...condensed] : [];
        sorter.add(message, {
          kind: 'summary',
          section: 'keyContext',
          priority: 'medium',
          forms,
          omission: 'superseded',
        });
      }
    } else if (message.exchange < firstLatest) sorter.extract(message, isNarration);
    else if (message.type === 'user') {
      sorter.keepPrompt(message, 'request', message === prompts.at(-1) ? ENDURANCE.instruction : ENDURANCE.exchange);
    } else {
      const isPassing = isNarration && !isDecision(message.text);
      const endurance = isPassing ? ENDURANCE.narration : ENDURANCE.exchange;
      sorter.keep(message, 'reply', 'inProgress', message === messages.at(-1) ? ENDURANCE.instruction : endurance);
    }
  }
  return sorter.pieces;
}
