import { defineConfig } from '@playwright/test';

const url = `http://127.0.0.1:${process.env['APP_PORT']}`;

export default defineConfig({
  testDir: './src',
  timeout: 6000,
  expect: { timeout: 1500 },
  use: { baseURL: url, launchOptions: { executablePath: process.env['CHROMIUM_PATH'] } },
  webServer: { command: 'node tools/serve.mjs nursery', url, cwd: '../..' },
  projects: [{ name: 'chromium' }],
});
