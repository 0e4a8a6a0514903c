import { defineConfig } from 'vitest/config';

const alias = [{ find: /^@stably\/(.+)$/, replacement: `${import.meta.dirname}/packages/$1/src/index.ts` }];

export default defineConfig({
  test: {
    projects: [
      { resolve: { alias }, test: { name: 'unit', include: ['packages/**/*.spec.ts'], testTimeout: 30_000 } },
      {
        test: {
          name: 'e2e',
          include: ['e2e/*.spec.ts'],
          globalSetup: 'e2e/global-setup.mjs',
          testTimeout: 240_000,
          hookTimeout: 240_000,
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
