import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createSources, readHistory, repairOf, writeJob } from '@stably/workspace';
import { expect, it, onTestFinished } from 'vitest';
import { decide, statesOf } from './decisions';

const FILE = 'é a.spec.ts';
const TEXT = "\uFEFFclick('Save');\r\nclick('Old name');\r\nsee('Done');\r\n";

function workspace() {
  const root = mkdtempSync(join(tmpdir(), 'decisions-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeFileSync(join(root, FILE), TEXT);
  const plan = (job, changes) => {
    const repairs = Object.entries(changes).map(([before, text]) => {
      const start = TEXT.indexOf(before);
      return repairOf(createSources(root), before, 'ui_change', [
        { file: FILE, start, end: start + before.length, text },
      ]);
    });
    const report = {
      version: 1,
      job,
      project: job,
      command: 'fix',
      success: true,
      repairs: 'pending',
      startedAt: '',
      durationMs: 0,
      tests: { passed: 0, repaired: 1, failing: 0, skipped: 0 },
      issues: [],
      notes: [],
    };
    const made = {
      version: 1,
      report,
      repairs,
      scope: { testFiles: [FILE], appAllowlist: [] },
      evidence: { Save: 'd' },
    };
    writeJob(root, made);
    return made;
  };
  return {
    root,
    a: plan('a', { Save: 'Save now', 'Old name': 'Old' }),
    b: plan('b', { Done: 'Finished' }),
    text: () => readFileSync(join(root, FILE), 'utf8'),
  };
}

it('applies and reverts one repair among others of the same file, in any order', async () => {
  const { root, a, b, text } = workspace();
  await decide(root, 'a', 'Old name', 'apply');
  await decide(root, 'b', 'Done', 'apply');
  expect(statesOf(root, a)).toEqual({ Save: 'not-applied', 'Old name': 'applied' });
  await decide(root, 'a', 'Save', 'apply');
  await decide(root, 'a', 'Save', 'apply');
  expect(text()).toBe("\uFEFFclick('Save now');\r\nclick('Old');\r\nsee('Finished');\r\n");
  for (const [job, issue] of [
    ['a', 'Old name'],
    ['a', 'Save'],
    ['b', 'Done'],
  ])
    await decide(root, job, issue, 'revert');
  expect(text()).toBe(TEXT);
  expect(statesOf(root, b)).toEqual({ Done: 'not-applied' });
});

it('takes a rejected repair out and tells the history, until it is applied after all', async () => {
  const { root, a, text } = workspace();
  await decide(root, 'a', 'Save', 'apply');
  await decide(root, 'a', 'Save', 'reject');
  expect([text(), statesOf(root, a).Save]).toEqual([TEXT, 'rejected']);
  expect(readHistory(root, 'a').get('Save')).toMatchObject({ rejected: true, evidence: 'd' });
  await decide(root, 'a', 'Save', 'apply');
  expect(readHistory(root, 'a').get('Save').rejected).toBe(false);
});

it('leaves a file that a person has edited since', async () => {
  const { root, a, text } = workspace();
  await decide(root, 'a', 'Save', 'apply');
  const edited = `${text()}// mine\r\n`;
  writeFileSync(join(root, FILE), edited);
  expect(statesOf(root, a).Save).toBe('conflict');
  await expect(decide(root, 'a', 'Save', 'revert')).rejects.toThrow('changed after the repair was verified');
  await expect(decide(root, '../a', 'Save', 'apply')).rejects.toThrow('has no repair');
  expect(text()).toBe(edited);
});
