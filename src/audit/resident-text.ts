import type { Context } from '../harnesses/context';

/** All that the user's files put into the first request, in order, without the agent's own words. */
export function residentText({ entries }: Context): string {
  return entries
    .filter((entry) => entry.class === 'resident')
    .map(({ text, wrap: [before, after] = ['', ''] }) => before + text + after)
    .join('');
}
