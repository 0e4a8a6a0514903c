import { defineConfig } from '@playwright/test';

const url = `http://127.0.0.1:${process.env['APP_PORT'] ?? 4200}`;

export default defineConfig({
  testDir: './src',
  timeout: 10_000,
  expect: { timeout: 2000 },
  use: {
    baseURL: process.env['BASE_URL'] ?? url,
    launchOptions: { executablePath: process.env['CHROMIUM_PATH'] },
  },
  webServer: { command: 'node tools/serve.mjs apps/shop', url, cwd: '../..', reuseExistingServer: true },
  projects: [{ name: 'chromium' }],
});
