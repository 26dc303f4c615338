import { defineConfig } from 'tsup';
import { writeNotices } from './scripts/notices';
import buildTokenTables from './scripts/token-tables';

export default defineConfig({
  entry: { cli: 'src/cli/bin.ts', index: 'src/index.ts' },
  // CommonJS starts about 20 ms sooner than an ES module.
  format: 'cjs',
  outExtension: () => ({ js: '.cjs' }),
  target: 'node20',
  noExternal: [/./],
  dts: { entry: 'src/index.ts' },
  clean: true,
  minify: true,
  silent: true,
  esbuildOptions(options) {
    // The `main` file of jsonc-parser is a UMD wrapper whose requires cannot be bundled.
    options.mainFields = ['module', 'main'];
  },
  esbuildPlugins: [writeNotices('dist/THIRD-PARTY-NOTICES.txt')],
  onSuccess: buildTokenTables,
});
