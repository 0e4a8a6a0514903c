import { once } from 'node:events';
import { connect } from 'node:net';
import { inject, onTestFinished } from 'vitest';
import { Scratch, SHOP } from '../tools/scratch.mjs';

export { processesOf } from '../tools/scratch.mjs';

export const CART = 'apps/shop/src/cart.tsx';
export const CATALOGUE = 'apps/shop/src/catalogue.tsx';
export const CHECKOUT = 'apps/shop/src/checkout.tsx';
export const HEADER = 'libs/ui/src/index.tsx';
export const CART_SPEC = 'apps/shop-e2e/src/cart.spec.ts';
export const TEST_IDS = 'apps/shop-e2e/src/test-ids.ts';
export const SHELL = 'libs/pages/src/index.ts';
export const CONFIG = 'apps/shop-e2e/playwright.config.ts';

/** The shop workspace, committed, with the plugin registered. */
export async function shop({ plugin = true } = {}) {
  const workspace = await Scratch.create(SHOP, inject('installed'));
  onTestFinished(() => workspace.remove());
  if (plugin) {
    workspace.write(
      'nx.json',
      JSON.stringify({ ...JSON.parse(workspace.read('nx.json')), plugins: ['stably/plugin'] }),
    );
    workspace.write('.gitignore', `${workspace.read('.gitignore')}.stably/\n`);
    workspace.commit('Register the plugin');
  }
  return workspace;
}

/** A shop whose only spec and page are the given ones. */
export async function page(app, tests) {
  const workspace = await shop();
  workspace.git('rm', '-rq', 'apps/shop-e2e/src', 'apps/shop/src', 'apps/admin-e2e');
  workspace.write(
    'apps/shop/src/main.tsx',
    `import { createRoot } from 'react-dom/client';\nimport { App } from './app';\n\ncreateRoot(document.getElementById('root')).render(<App />);\n`,
  );
  workspace.write(
    APP,
    `import { useEffect, useState } from 'react';\n\nexport function App() {\n${app}\n}\n`,
  );
  workspace.write(
    SPEC,
    `import { expect, test } from '@playwright/test';\n\ntest.beforeEach(async ({ page }) => {\n  await page.goto('/');\n});\n${tests}\n`,
  );
  workspace.commit('Write the page');
  return workspace;
}
export const APP = 'apps/shop/src/app.tsx';
export const SPEC = 'apps/shop-e2e/src/app.spec.ts';

export async function fix(workspace, flags = '', options = {}) {
  const run = await workspace.nx(`run shop-e2e:fix ${flags}`.trim(), options);
  return { ...run, report: workspace.report('shop-e2e'), cached: /cache\]|from the cache/.test(run.output) };
}

export const verdicts = (report) =>
  report.issues.map(({ category, status }) => `${status} ${category}`).sort();

/** The lines that were added to the test code since the last commit. */
export function added(workspace) {
  const diff = workspace.git('diff', '-U0', 'HEAD', '--', 'apps/shop-e2e', 'apps/admin-e2e', 'libs/pages');
  return diff.split('\n').flatMap((line) => (/^\+(?!\+\+)/.test(line) ? line.slice(1).trim() : []));
}

export async function isListening(port) {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect').then(
    () => !!socket.destroy(),
    () => false,
  );
}
