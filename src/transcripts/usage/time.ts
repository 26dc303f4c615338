import { InputError } from '../../errors';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const UNITS = { h: HOUR, d: DAY, w: 7 * DAY };

/** A span before `now`, such as `7d`, or a date or time, which is in UTC unless it names its zone. */
export function parseSince(text: string, now: number): number {
  const [, amount, unit] = /^(\d{1,5})([hdw])$/.exec(text) ?? [];
  if (unit) return now - Number(amount) * UNITS[unit as keyof typeof UNITS];
  const [, date = '', time = 'T00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(T[\d:.]+)?(Z|[+-]\d\d:\d\d)?$/.exec(text) ?? [];
  const parsed = date === '' ? Number.NaN : Date.parse(date + time + zone);
  // Date.parse takes 30 February for a day in March.
  if (!Number.isNaN(parsed) && new Date(date).toISOString().startsWith(date)) return parsed;
  throw new InputError(
    `cannot read the time "${text}"; give a date such as 2026-03-01, or a span such as 12h, 7d or 4w`,
  );
}

/** The start of the Monday of a time's week, in UTC. */
export function weekOf(time: number): number {
  const day = Math.floor(time / DAY);
  return (day - ((((day + 3) % 7) + 7) % 7)) * DAY;
}

export function isoTime(time: number | undefined): string | null {
  return time === undefined ? null : new Date(time).toISOString();
}
