import { type Fleet, isFlagged } from '../../fleet';
import { maskSecrets } from '../../text/secrets';

/** Keys are only ever added. Only `runtime` varies between runs on the same trees and history. */
export function fleetJson({ time, hasHistory, repos, ...rest }: Fleet): string {
  const report = {
    schemaVersion: 1,
    ...rest,
    repos: repos.map(({ folder, ...repo }) => ({ ...repo, flagged: isFlagged({ folder, ...repo }) })),
    runtime: { time, ms: Math.round(performance.now()) },
  };
  return JSON.stringify(report, (_, value) => (typeof value === 'string' ? maskSecrets(value) : value), 2);
}
