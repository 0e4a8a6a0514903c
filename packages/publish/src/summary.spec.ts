import { statSync } from 'node:fs';
import { join } from 'node:path';
import { jobIds, readJob } from '@stably/workspace';
import { expect, test } from 'vitest';
import { writeJobSummary } from './summary';
import { bug, TempProject } from './temp-project';

test('appends to the summary, without secrets and within what is left of its limit', async () => {
  const project = TempProject.create();
  await project.fix('shop', [{ ...bug, rootCause: 'Sent hunter2hunter2.', suggestion: '+x\n'.repeat(5000) }]);
  const { report } = readJob(project.root, jobIds(project.root)[0]);
  project.write({ 'summary.md': 'x'.repeat(1024 * 1024 - 2000) });
  const path = join(project.root, 'summary.md');
  writeJobSummary(project.root, [report], { GITHUB_STEP_SUMMARY: path, API_TOKEN: 'hunter2hunter2' });
  expect(project.read('summary.md').slice(-2000)).toContain('### shop, flagged: Sent \\[redacted\\].');
  expect(statSync(path).size).toBeLessThanOrEqual(1024 * 1024);
});
