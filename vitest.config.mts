import { defineConfig } from 'vitest/config';

const LATE_MODULE = /require\('(\.[^']*)'\)/g;

/** The `require` of a test run cannot load TypeScript, so a module that the source loads late is imported at once. */
function importLateModules(code: string): string | undefined {
  const paths = [...code.matchAll(LATE_MODULE)].map(([, path]) => path);
  const imports = paths.map((path, index) => `import * as late${index} from '${path}';`).join('');
  return imports ? imports + code.replace(LATE_MODULE, (_, path) => `late${paths.indexOf(path)}`) : undefined;
}

export default defineConfig({
  plugins: [
    {
      name: 'late-modules',
      enforce: 'pre',
      transform: (code, id) => (id.endsWith('.test.ts') ? undefined : importLateModules(code)),
    },
  ],
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'scripts/token-tables.ts',
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
