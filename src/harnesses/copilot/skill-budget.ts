export const BUDGET = 15_000;

/** How many entries of these lengths fit. From the first that does not, all the rest are names only. */
export function fitting(lengths: readonly number[], budget = BUDGET): number {
  let room = budget;
  const firstOver = lengths.findIndex((length) => {
    room -= length;
    return room < 0;
  });
  return firstOver === -1 ? lengths.length : firstOver;
}
