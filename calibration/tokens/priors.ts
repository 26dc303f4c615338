import type { Weights } from '../../src/tokens/prices';

const each = (feature: string, characters: string, weight: number) =>
  Object.fromEntries([...characters].map((character) => [`${feature} of ${character}`, weight]));

/**
 * By the account of the ctok project, a character outside Claude's vocabulary costs its bytes, less those of a known
 * prefix, and only the characters that people draw rules with have tokens for their runs.
 */
const CLAUDE: Weights = {
  token: 1,
  'wide letter 2': 0.6,
  'wide letter 3': 0.8,
  'wide ideograph 3': 0.8,
  'wide symbol 2': 0.5,
  'wide symbol 3': 1,
  'wide symbol 4': 1.5,
  'fragment symbol 4': -0.8,
  'script astral': 1,
  'step punctuation punctuation': 0.6,
  'carriage return': 0.5,
  'run space': 0.05,
  'run newline': 0.03,
  'repeat punctuation': 0.4,
  'run punctuation': 0.5,
  ...each('run', '-=#*_.', -0.4),
  'repeat symbol': 2,
  'run symbol': 2,
  ...each('repeat', '─═█·—…', -1.75),
  ...each('run', '─═█·—…', -1.75),
};

/** The fit starts from these weights, and keeps them for whatever its texts do not show. */
export const PRIORS = {
  claude: CLAUDE,
  'claude-legacy': {
    ...CLAUDE,
    'run space': 0.01,
    'run punctuation': 0.2,
    ...each('run', '-=#*_.', -0.18),
  },
  gemini: { token: 1, 'step digit digit': 1, 'carriage return': 1, 'run space': 0.02, 'run punctuation': 0.05 },
} satisfies Record<string, Weights>;

/** How far a weight is expected to lie from its prior, by the first word of the feature's name. */
const SPREADS: Weights = {
  rank: 0.4,
  character: 0.3,
  pair: 0.12,
  word: 0.1,
  script: 0.3,
  seam: 0.3,
  step: 0.3,
  run: 0.1,
};
const USUAL_SPREAD = 0.2;

export function spreadOf(feature: string): number {
  return SPREADS[feature.split(' ', 1)[0] as string] ?? USUAL_SPREAD;
}

/** A particular feature gets a weight only if this many repositories or languages have it. */
const LEAST_GROUPS: Weights = { rank: 12, pair: 5, character: 2 };

export function leastGroupsFor(feature: string): number {
  return LEAST_GROUPS[feature.split(' ', 1)[0] as string] ?? 1;
}
