import { join } from 'node:path';
import { readTable } from './tsv';

export const HALVES = ['held-out', 'tuning'] as const;
export type Half = (typeof HALVES)[number];

export const LIST = join(__dirname, 'repositories.tsv');

export interface Pinned {
  /** `owner/name` on GitHub. */
  repo: string;
  commit: string;
}

export interface Repository extends Pinned {
  licence: string;
  /** An application, or a library of skills. */
  kind: 'app' | 'skills';
  half: Half;
}

export function readRepositories(list = LIST): Repository[] {
  return readTable(list, {
    repo: /^\w[\w-]*\/[\w.-]+$/,
    commit: /^[0-9a-f]{40}$/,
    licence: /\S/,
    kind: ['app', 'skills'],
    half: HALVES,
  });
}

export function folderOf(corpus: string, { repo }: Pinned): string {
  return join(corpus, repo.replace('/', '+'));
}
