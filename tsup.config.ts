import { defineConfig } from 'tsup';
import { splitAround, toCommonJs } from './scripts/bundling';
import { writeNotices } from './scripts/notices';
import buildTokenTables from './scripts/token-tables';

const entry = { cli: 'src/cli/bin.ts', index: 'src/index.ts' };

export default defineConfig({
  entry,
  format: 'esm',
  splitting: true,
  plugins: [toCommonJs],
  outExtension: () => ({ js: '.cjs' }),
  target: 'node20',
  clean: true,
  minify: true,
  silent: true,
  esbuildOptions(options) {
    // The `main` file of jsonc-parser is a UMD wrapper whose requires cannot be bundled.
    options.mainFields = ['module', 'main'];
  },
  esbuildPlugins: [splitAround('src/cli/main.ts', [entry.index]), writeNotices('dist/THIRD-PARTY-NOTICES.txt')],
  async onSuccess() {
    await buildTokenTables();
  },
});
