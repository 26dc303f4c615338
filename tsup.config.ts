import { defineConfig } from 'tsup';
import { keepInOneChunk, leaveOutUnreached, splitAtRequire, toCommonJs } from './scripts/bundling';
import { writeNotices } from './scripts/notices';
import buildTokenTables from './scripts/token-tables';

export default defineConfig({
  entry: { cli: 'src/cli/bin.ts', index: 'src/index.ts' },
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
  esbuildPlugins: [
    splitAtRequire,
    leaveOutUnreached,
    keepInOneChunk('src/cli/commands/audit.ts', /[\\/]src[\\/](?:index|cli[\\/]bin|cli[\\/]commands[\\/]\w+)\.ts$/),
    writeNotices('dist/THIRD-PARTY-NOTICES.txt'),
  ],
  onSuccess: buildTokenTables,
});
