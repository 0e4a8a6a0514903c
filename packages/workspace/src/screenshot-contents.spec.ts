import { expect, it } from 'vitest';
import { contentShownBy, rememberContent } from './screenshot-contents';
import { listStored, writeStored } from './store';
import { tempWorkspace } from './temp-workspace';

it('keeps the latest content of each baseline, and takes a damaged record for none', () => {
  const root = tempWorkspace({});
  const [first, second] = ['one', 'two'].map((bytes) => Buffer.from(bytes));
  rememberContent(root, first, { words: 'a', looks: 'old' });
  rememberContent(root, first, { words: 'a', looks: 'new' });
  expect([first, second].map((baseline) => contentShownBy(root, baseline)?.looks)).toEqual([
    'new',
    undefined,
  ]);

  const [file] = listStored(root, 'fingerprints/screenshots');
  writeStored(root, `fingerprints/screenshots/${file}`, '{');
  expect(contentShownBy(root, first)).toBeUndefined();
});
