import { defineConfig } from '@playwright/test';

export default defineConfig({
  workers: 1,
  reporter: 'list',
  expect: { timeout: 20_000 },
  projects: [
    { name: 'e2e', testDir: 'tests/e2e', timeout: 120_000 },
    { name: 'bench', testDir: 'tests/bench', testMatch: '*.bench.ts', timeout: 900_000 },
  ],
});
