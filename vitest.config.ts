import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{shared,electron,renderer,scripts}/**/*.test.{ts,tsx}'],
    // Many tests wait for a child process, so even two cores gain from two workers.
    maxWorkers: 2,
    testTimeout: 120_000,
    setupFiles: 'testing/setup.ts',
  },
});
