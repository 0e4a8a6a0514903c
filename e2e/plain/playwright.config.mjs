import { defineConfig } from '@playwright/test';

const url = `http://127.0.0.1:${process.env.APP_PORT}`;

export default defineConfig({
  testDir: 'tests',
  timeout: 5000,
  use: { baseURL: url, actionTimeout: 1000, launchOptions: { executablePath: process.env.CHROMIUM_PATH } },
  webServer: { command: 'node server.mjs', url },
});
