export type Wording = Pick<RegExp, 'test'>;

/**
 * Matches a pattern in small letters against text in any case. The `i` flag would do the same, but nearly doubles the time that a
 * long pattern takes to compile, and an audit spends more on compiling patterns than on running them.
 */
export function anyCase(pattern: RegExp): Wording {
  return { test: (text) => pattern.test(text.toLowerCase()) };
}
