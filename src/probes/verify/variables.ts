import { HARNESSES } from '../../harnesses';
import type { LaunchVariables } from '../agents/agent';

/** The variables that decide what an agent loads, with their paths moved. No other reaches the agent. */
export function loadingVariables(
  env: Readonly<Record<string, unknown>>,
  move: (path: string) => string,
): LaunchVariables {
  const known = HARNESSES.flatMap(({ variables }) => variables ?? []);
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => {
      if (value === undefined || value === '' || typeof value === 'object') return [];
      if (known.some(({ paths }) => paths.includes(name)))
        return [[name, String(value).split(',').map(move).join(',')]];
      return known.some(({ switches }) => switches?.test(name)) ? [[name, String(value)]] : [];
    }),
  );
}
