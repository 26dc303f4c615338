import { defineConfig } from 'vitest/config';

export default defineConfig({
  cacheDir: '../../node_modules/.vite',
  test: { include: ['*.agents.ts'], testTimeout: 600_000, fileParallelism: false },
});
