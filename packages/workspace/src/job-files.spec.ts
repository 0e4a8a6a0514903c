import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { pruneJobFiles, readJobFile, writeJobFile } from './job-files';
import { listStored, writeStored } from './store';

function folder() {
  const root = mkdtempSync(join(tmpdir(), 'stably job files '));
  onTestFinished(() => rmSync(root, { recursive: true }));
  return root;
}

test.each([
  ['.stably/jobs/1/page-1.jpg', 'picture'],
  ['.stably/jobs/1/gone.jpg', undefined],
  ['.stably/jobs/1/link.jpg', undefined],
  ['.stably/jobs/1/../../../private.jpg', undefined],
  ['private.jpg', undefined],
])('%s reads as %s', (file, content) => {
  const root = folder();
  writeJobFile(root, '1', 'page-1.jpg', Buffer.from('picture'));
  writeFileSync(join(root, 'private.jpg'), 'private');
  symlinkSync(join(root, 'private.jpg'), join(root, '.stably/jobs/1/link.jpg'));
  expect(readJobFile(root, file)?.toString()).toBe(content);
});

test('only the newest hundred jobs keep their files', () => {
  const root = folder();
  for (let job = 100; job <= 200; job++) writeJobFile(root, `${job}`, 'trace-1.zip', Buffer.alloc(0));
  writeStored(root, 'jobs/100/plan.json', {});
  pruneJobFiles(root);
  expect([listStored(root, 'jobs/100'), listStored(root, 'jobs/101')]).toEqual([
    ['plan.json'],
    ['trace-1.zip'],
  ]);
});
