import type { Context } from '../harnesses/context';
import { sentText } from '../harnesses/sent-text';

/** All that the user's files put into the first request, in order, without the agent's own words. */
export function residentText({ entries }: Context): string {
  return sentText(entries);
}
