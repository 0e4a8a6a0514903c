// Breaks a React shop in a scratch Nx workspace, repairs its tests, then plants a bug that must stay red.
import { rmSync } from 'node:fs';
import { installPacked, Scratch, SHOP } from './scratch.mjs';

const step = (text) => console.log(`\n\x1b[1m▶ ${text}\x1b[0m\n`);

step('Installing the packed plugin in a scratch workspace');
const installed = installPacked(SHOP);
const workspace = await Scratch.create(SHOP, installed);
const nx = async (command) => {
  step(`nx ${command}`);
  return (await workspace.nx(command, { show: true })).code;
};

try {
  await nx('g stably:init');
  workspace.commit('Set up stably');

  step('The app changes: a button, a test id, a label and a message are renamed');
  workspace.replace('apps/shop/src/catalogue.tsx', 'Add to cart', 'Add to basket');
  workspace.replace('apps/shop/src/cart.tsx', 'cart-total', 'order-total');
  workspace.replace('apps/shop/src/checkout.tsx', 'Email address', 'Your email');
  workspace.replace('apps/shop/src/checkout.tsx', 'Thanks for your order', 'Order received');
  console.log(workspace.git('diff', '--color', '-U0'));
  workspace.commit('Reword the shop');
  const repaired = (await nx('run shop-e2e:fix')) === 0;

  step('git diff');
  console.log(workspace.git('diff', '--color', '-U1'));
  workspace.commit('Repair the tests');

  step('Now a real bug: the total ignores quantities. This run should fail and leave the tests alone.');
  workspace.replace('apps/shop/src/cart.tsx', 'line.price * line.quantity', 'line.price');
  await nx('run shop-e2e:fix');
  const flagged = workspace.report('shop-e2e').issues.some((issue) => issue.category === 'actual_bug');
  const untouched = workspace.git('diff', '--name-only').trim() === 'apps/shop/src/cart.tsx';

  const worked = repaired && flagged && untouched;
  step(
    worked
      ? 'The renames were repaired. The bug was flagged, and no test was touched.'
      : 'The demo did not go as it should.',
  );
  process.exitCode = worked ? 0 : 1;
} finally {
  workspace.remove();
  rmSync(installed, { recursive: true, force: true });
}
