export function byteAt(address: i32): i32 {
  return load<u8>(address);
}

/** An item of an array of 32-bit numbers. */
export function itemAt(array: i32, index: i32): i32 {
  return load<i32>(array + (index << 2));
}

export function setItem(array: i32, index: i32, value: i32): void {
  store<i32>(array + (index << 2), value);
}

/** The next address at which a number of any width may stand. */
export function aligned(address: i32): i32 {
  return (address + 7) & ~7;
}

/** Grows the memory until it holds `count` items of `width` bytes from `start`, and a little more. False if it cannot. */
export function reserve(start: i32, count: i32, width: i32): bool {
  const missing = i32((i64(start) + i64(count) * i64(width)) >> 16) + 2 - memory.size();
  return missing <= 0 || memory.grow(missing) !== -1;
}
