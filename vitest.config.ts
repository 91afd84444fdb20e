import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/{unit,cli}/*.test.ts'],
    setupFiles: 'tests/support/seed.ts',
    // The default leaves one core idle, which on two cores runs the files one by one.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
