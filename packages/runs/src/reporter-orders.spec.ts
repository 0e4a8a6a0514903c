import { expect, test } from 'vitest';
import { runsWholeSuite } from './reporter-orders';

test.each([
  ['test', true],
  ['test --config a/playwright.config.ts --reporter=dot -j 2 --retries 1 -x', true],
  ['test cart', false],
  ['test --grep cart', false],
  ['test --project=chromium', false],
  ['test --shard=1/2', false],
  ['test --last-failed', false],
  ['test --update-snapshots', false],
  ['test --new-option', false],
  ['test-server', false],
])('playwright %s runs the whole suite: %s', (args, expected) => {
  expect(runsWholeSuite(args.split(' '))).toBe(expected);
});
