export const SLOT_BYTES = 3;
/** The lowest bits of a token's hash stand in its slot, which spares a search the look at most other tokens. */
export const TAG_BITS = 6;
export const TAG_MASK = (1 << TAG_BITS) - 1;
/** Stirs a hash: an odd number near 2^32 divided by the golden ratio. */
export const SPREAD = -0x61c8864f;
