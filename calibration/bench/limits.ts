/** Shows a figure beside its limit, and makes the run fail when it is over. */
export function held(value: number, most: number, unit: string): string {
  if (!(value <= most)) process.exitCode = 1;
  return `${value.toFixed(unit === '×' ? 1 : 0)}${unit}${value <= most ? '' : ` (over ${Number(most.toFixed(1))})`}`;
}
