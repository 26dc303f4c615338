import { defineConfig } from 'vitest/config';

export default defineConfig({
  cacheDir: '../../node_modules/.vite',
  test: { include: ['*.browser.ts'], testTimeout: 120_000, hookTimeout: 120_000, fileParallelism: false },
});
