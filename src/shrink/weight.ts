import type { Audit } from '../audit/run/audit';
import type { Measurement } from '../audit/run/measure';
import { agentsInUse, loadedFrom } from '../patch/readers';
import { clipRanges, textOf } from '../text/ranges';
import { LISTINGS } from './descriptions';
import type { Part } from './targets';

export interface Weight {
  /** The agents that send some of the part with every request. */
  readers: Measurement[];
  /** As the first of them counts. */
  tokens: number;
}

function residentText(agent: Measurement, { file, span, description }: Part): string {
  const entries = loadedFrom(agent, file.real).filter((entry) => entry.class === 'resident');
  if (description) return entries.find(({ kind }) => LISTINGS.includes(kind))?.text ?? '';
  return textOf(file.text, clipRanges(entries.find(({ ranges }) => ranges)?.ranges ?? [], span));
}

/** A description weighs what its entry in the listing does. */
export function weightOf(audit: Audit, part: Part): Weight {
  const readers = agentsInUse(audit).filter((agent) => residentText(agent, part).trim() !== '');
  const [first] = readers;
  return { readers, tokens: first ? first.tokenizer.count(residentText(first, part)) : 0 };
}
