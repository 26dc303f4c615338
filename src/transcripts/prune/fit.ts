import { InputError } from '../../errors';
import { cached, sum } from '../../text/collections';
import { formatNumber, plural } from '../../text/words';
import { endsOf } from './excerpt';

/** `critical` is kept word for word for as long as the budget allows; the others share what is left, in this order. */
export type Priority = 'critical' | 'high' | 'medium' | 'low';

/**
 * `keep` is word for word, `condense` a choice of whole sentences or lines, `reference` a pointer in place of the content,
 * and `shorten` a critical text with a marked gap.
 */
export type PruneAction = 'keep' | 'condense' | 'reference' | 'shorten' | 'discard';

export const GAP_MARK = '[… shortened]';

/** One way to present a candidate. */
export interface Form {
  action: Exclude<PruneAction, 'discard'>;
  text: string;
  /** Present when a gap follows `text`: what comes after the gap, which may be nothing. */
  tail?: string;
  /** What a command or tool answered. */
  output?: string;
}

export interface PruneCandidate {
  priority: Priority;
  /** The fullest first. Without any, the candidate is discarded whatever the budget. */
  forms: Form[];
  /** Among critical candidates, 0 goes before anything is shortened, and the highest goes last. 1 by default. */
  endurance?: number;
  /** Comes first among its priority, and shares a fifth of the budget even when critical text has to be shortened. */
  isPinned?: boolean;
  /** A critical candidate that holds this one's text: this one is needed only when shortening cuts that text out. */
  partOf?: PruneCandidate;
}

export type Choices<Item> = ReadonlyMap<Item, Form>;

export interface Scale<Item> {
  budget: number;
  /** About what one form adds to the output. */
  cost(item: Item, form: Form): number;
  /** Exactly what the whole output takes. */
  total(choices: Choices<Item>): number;
}

/** Critical texts shrink to each of these shares of the room in turn, so that none vanishes while another stays long. */
const FLOOR_SHARES = [1 / 4, 1 / 12, 0];
const LOWEST_FLOOR = 32;
const MOST_CHARACTERS_PER_TOKEN = 16;

export function textWithGap({ text, tail }: Form): string {
  return tail === undefined ? text : [text, GAP_MARK, tail].filter(Boolean).join('\n');
}

class Selection<Item extends PruneCandidate> {
  readonly choices = new Map<Item, Form>();

  constructor(
    private room: number,
    private readonly cost: (item: Item, form: Form) => number,
  ) {}

  fill(items: readonly Item[]): void {
    const allowance = this.room;
    const critical = items.filter((item) => item.priority === 'critical');
    const others = items.filter((item) => item.priority !== 'critical' && !item.partOf).reverse();
    const parts = items.filter((item) => item.partOf);
    const pinned = others.filter((item) => item.isPinned);
    for (const item of critical) this.choose(item, item.forms[0]);
    if (this.room < 0) {
      const reserve = Math.min(
        Math.floor(allowance / 5),
        sum([...parts, ...pinned].map((item) => this.costOf(item, item.forms.at(-1)))),
      );
      this.room -= reserve;
      this.shrink(critical, allowance);
      this.room += reserve;
      this.admit([...parts.filter((part) => this.isCutOut(part)), ...pinned]);
      return;
    }
    this.admit(pinned);
    for (const priority of ['high', 'medium', 'low']) {
      this.admit(others.filter((item) => item.priority === priority && !item.isPinned));
    }
  }

  private isCutOut({ partOf, forms: [form] }: Item): boolean {
    const whole = this.choices.get(partOf as Item);
    return !whole || (whole.action === 'shorten' && !textWithGap(whole).includes(form?.text ?? ''));
  }

  private costOf(item: Item, form: Form | undefined): number {
    return form ? this.cost(item, form) : 0;
  }

  private spentOn(item: Item): number {
    return this.costOf(item, this.choices.get(item));
  }

  private choose(item: Item, form: Form | undefined): void {
    this.room += this.spentOn(item) - this.costOf(item, form);
    if (form) this.choices.set(item, form);
    else this.choices.delete(item);
  }

  /** Every item gets its briefest form before any gets a fuller one. */
  private admit(items: readonly Item[]): void {
    const fits = (item: Item) => (form: Form) => this.cost(item, form) <= this.room + this.spentOn(item);
    for (const item of items) this.choose(item, item.forms.findLast(fits(item)));
    for (const item of items) this.choose(item, item.forms.find(fits(item)));
  }

  private shrink(critical: readonly Item[], allowance: number): void {
    const enduranceOf = (item: Item) => item.endurance ?? 1;
    for (const item of critical) if (this.room < 0 && enduranceOf(item) === 0) this.cutDown(item, 0);
    for (const share of FLOOR_SHARES) {
      const floor = Math.max(LOWEST_FLOOR, Math.floor(allowance * share));
      for (const item of critical) if (this.room < 0 && this.spentOn(item) > floor) this.cutDown(item, floor);
    }
    for (const item of critical.toSorted((a, b) => enduranceOf(a) - enduranceOf(b))) {
      if (this.room < 0) this.cutDown(item, 0);
    }
  }

  /** Shortens an item by as much as is lacking, but not below `floor`; with a floor of 0 it may go altogether. */
  private cutDown(item: Item, floor: number): void {
    const target = Math.max(floor, this.spentOn(item) + this.room);
    const whole = item.forms[0]?.text ?? '';
    let best: Form | undefined;
    let [low, high] = [12, Math.min(whole.length - 1, target * MOST_CHARACTERS_PER_TOKEN)];
    while (low <= high) {
      const middle = (low + high) >> 1;
      const form: Form = { action: 'shorten', ...endsOf(whole, middle) };
      if (this.cost(item, form) <= target) [best, low] = [form, middle + 1 + (middle >> 7)];
      else high = middle - 1 - (middle >> 7);
    }
    if (best || floor === 0) this.choose(item, best);
  }
}

/** Chooses a form for each item, oldest item first, such that the total stays within the budget. */
export function fit<Item extends PruneCandidate>(items: readonly Item[], scale: Scale<Item>): Choices<Item> {
  const { budget } = scale;
  const costs = new WeakMap<Form, number>();
  const cost = (item: Item, form: Form) => cached(costs, form, () => scale.cost(item, form));
  const select = (room: number) => {
    const selection = new Selection(room, cost);
    selection.fill(items);
    return selection.choices;
  };
  const holdsAllCritical = (choices: Choices<Item>) =>
    items.every((item) => item.priority !== 'critical' || choices.get(item) === item.forms[0]);

  // Counts do not add up exactly, so each selection is weighed whole, and made again with less room if it is over.
  const frame = scale.total(new Map());
  for (let room = budget - frame, attempt = 0; room > 0; attempt++) {
    const choices = select(room);
    const excess = scale.total(choices) - budget;
    if (excess > 0) {
      room -= Math.ceil(excess * (attempt < 3 ? 1 : 1.5 ** attempt));
      continue;
    }
    if (holdsAllCritical(choices)) return choices;
    const whole = new Map(
      items.flatMap((item) => (item.priority === 'critical' && item.forms[0] ? [[item, item.forms[0]]] : [])),
    );
    return scale.total(whole) <= budget ? whole : choices;
  }
  if (frame <= budget) return new Map();
  throw new InputError(
    `a budget of ${plural(budget, 'token')} is too small: the headings alone take ${formatNumber(frame)}`,
  );
}

/** Says so when critical items had to give way. */
export function warningsAbout<Item extends PruneCandidate>(items: readonly Item[], choices: Choices<Item>): string[] {
  const critical = items.filter((item) => item.priority === 'critical' && item.forms.length > 0);
  const shortened = critical.filter((item) => choices.get(item)?.action === 'shorten').length;
  const dropped = critical.filter((item) => !choices.has(item)).length;
  if (shortened + dropped === 0) return [];
  const outcome = [
    shortened && `${plural(shortened, 'item')} shortened`,
    dropped && `${plural(dropped, 'item')} left out`,
  ];
  return [`what must be kept does not fit the budget: ${outcome.filter(Boolean).join(' and ')}, oldest first`];
}
