import type { Sample } from './samples';

/** A text as counted by the reference, and by weights that were fitted without its repository or language. */
export interface Trial {
  sample: Sample;
  tokens: number;
  estimate: number;
  /** The estimate of each paragraph alone, added up. */
  sumOfParagraphs: number;
}

export function percentOff(estimate: number, tokens: number): number {
  return (estimate / tokens - 1) * 100;
}

/** The size of error that this share of the trials stays within. */
export function errorWithin(trials: readonly Trial[], share: number): number {
  const errors = trials.map(({ estimate, tokens }) => Math.abs(percentOff(estimate, tokens))).sort((a, b) => a - b);
  const error = errors[Math.ceil(errors.length * share) - 1];
  if (error === undefined) throw new Error('there are no texts to measure on');
  return error;
}

export function signed(percent: number): string {
  const size = Math.abs(percent).toFixed(1);
  return `${size === '0.0' ? '' : percent < 0 ? '-' : '+'}${size}%`;
}

function total(trials: readonly Trial[], key: Exclude<keyof Trial, 'sample'>): number {
  return trials.reduce((sum, trial) => sum + trial[key], 0);
}

/** Median, 95th percentile, worst and the error of the sum, as cells of a Markdown table. */
export function summary(trials: readonly Trial[]): string {
  const spread = [0.5, 0.95, 1].map((share) => `${errorWithin(trials, share).toFixed(1)}%`);
  return [trials.length, ...spread, signed(percentOff(total(trials, 'estimate'), total(trials, 'tokens')))].join(' | ');
}

export function paragraphDrift(trials: readonly Trial[]): string {
  return signed(percentOff(total(trials, 'sumOfParagraphs'), total(trials, 'estimate')));
}
