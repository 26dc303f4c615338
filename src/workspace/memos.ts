import { cached } from '../text/collections';

/** Results that live as long as their owner does. */
export class Memos<Owner> {
  private readonly results = new Map<(owner: Owner) => unknown, unknown>();

  constructor(private readonly owner: Owner) {}

  /** The function is the key, so it must be declared at module level. For a memo with arguments, let it make a Map. */
  readonly of = <Result>(compute: (owner: Owner) => Result): Result =>
    cached(this.results, compute, () => compute(this.owner)) as Result;
}
