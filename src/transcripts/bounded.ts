/** A map that forgets its oldest entries, so that a transcript of any length is read in bounded memory. */
export class Recent<Value> extends Map<string, Value> {
  constructor(private readonly capacity = 1000) {
    super();
  }

  /** Stores a value, and returns those that had to make room for it. */
  remember(key: string, value: Value): Value[] {
    this.set(key, value);
    if (this.size <= this.capacity) return [];
    // Half at a time: V8 walks over deleted entries to find the first, which makes single evictions slow.
    const oldest = [...this].slice(0, this.capacity >> 1);
    for (const [forgotten] of oldest) this.delete(forgotten);
    return oldest.map(([, forgotten]) => forgotten);
  }

  take(key: string): Value | undefined {
    const value = this.get(key);
    this.delete(key);
    return value;
  }
}

function avalanche(word: number): number {
  const mixed = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const again = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (again ^ (again >>> 16)) >>> 0;
}

/** A 53-bit hash that is never zero. Among a million texts, two collide about once in 18,000 runs. */
export function fingerprint(text: string): number {
  let low = 0x811c9dc5;
  let high = text.length;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    low = Math.imul(low ^ unit, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + unit, 0x5bd1e995);
    high ^= high >>> 13;
  }
  return (avalanche(high) >>> 11) * 2 ** 32 + avalanche(low) || 1;
}

/** A set of texts that stores eight bytes for each; a `Set` of a few million message ids passes 300 MB. */
export class SeenSet {
  private slots = new Float64Array(64);
  private size = 0;

  /** Adds a text, and tells whether it was new. */
  add(text: string): boolean {
    if (!this.insert(fingerprint(text))) return false;
    if (++this.size > this.slots.length * 0.75) {
      const filled = this.slots;
      this.slots = new Float64Array(filled.length * 2);
      for (const hash of filled) if (hash !== 0) this.insert(hash);
    }
    return true;
  }

  private insert(hash: number): boolean {
    const mask = this.slots.length - 1;
    for (let slot = hash & mask; this.slots[slot] !== hash; slot = (slot + 1) & mask) {
      if (this.slots[slot] !== 0) continue;
      this.slots[slot] = hash;
      return true;
    }
    return false;
  }
}
