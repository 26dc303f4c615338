/** Rounded down, so that no figure reaches a bar by rounding. */
export function percent(share: number | null): string {
  return share === null ? '-' : `${Math.floor(Math.round(share * 10_000) / 10) / 10}%`;
}
