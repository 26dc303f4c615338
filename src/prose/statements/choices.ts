/** Options of which a project takes one. `neutral` words may go with the choice without narrowing it. */
interface Choice {
  topic: string;
  options: Record<string, RegExp>;
  neutral: RegExp;
}

export const CHOICES: readonly Choice[] = [
  {
    topic: 'the package manager',
    options: { npm: /^npm$/, pnpm: /^pnpm$/, yarn: /^yarn$/, bun: /^bun$/ },
    neutral:
      /^(?:package|manager|management|manage|managing|install|installing|installation|dependency|dependencie|command)$/,
  },
  {
    topic: 'the Python package manager',
    options: { pip: /^pip$/, uv: /^uv$/, poetry: /^poetry$/, pipenv: /^pipenv$/ },
    neutral: /^(?:python|package|manager|management|manage|managing|install|installing|dependency|dependencie)$/,
  },
  {
    topic: 'the test runner',
    options: { jest: /^jest$/, vitest: /^vitest$/, mocha: /^mocha$/ },
    neutral: /^(?:test|testing|runner|framework|unit|write|run)$/,
  },
  {
    topic: 'the Python test runner',
    options: { pytest: /^pytest$/, unittest: /^unittest$/ },
    neutral: /^(?:python|test|testing|runner|framework|unit|write|run)$/,
  },
  {
    topic: 'indentation',
    options: { tabs: /^tab$/, '2 spaces': /^2-space$/, '4 spaces': /^4-space$/, spaces: /^space$/ },
    neutral: /^(?:indent|indentation|indenting|level|per)$/,
  },
  {
    topic: 'quotes',
    options: { 'single quotes': /^single-quote$/, 'double quotes': /^double-quote$/ },
    neutral: /^(?:string|literal)$/,
  },
  {
    topic: 'exports',
    options: { 'named exports': /^named-export$/, 'default exports': /^default-export$/ },
    neutral: /^module$/,
  },
  {
    topic: 'the module format',
    options: { 'ES modules': /^(?:esm|es-module)$/, CommonJS: /^(?:commonj|cjs)$/ },
    neutral: /^(?:module|syntax)$/,
  },
  {
    topic: 'naming',
    options: {
      camelCase: /^camelcase$/,
      snake_case: /^snake_case$/,
      PascalCase: /^pascalcase$/,
      'kebab-case': /^kebab-case$/,
    },
    neutral: /^(?:name|naming)$/,
  },
];

/** "Spaces" agrees with either width. */
export function areOpposed(a: string, b: string): boolean {
  return a !== b && !([a, b].includes('spaces') && ![a, b].includes('tabs'));
}
