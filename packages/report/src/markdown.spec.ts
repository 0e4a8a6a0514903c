import type { Evidence, Report } from '@stably/contracts';
import { expect, test } from 'vitest';
import { renderMarkdown } from './markdown';
import { renderTerminal } from './terminal';

function reportWith(rootCause: string, evidence: Evidence[] = []): Report {
  return {
    ...{ version: 1, project: 'web', command: 'fix', success: false, repairs: 'none', startedAt: '' },
    ...{ durationMs: 0, notes: [], tests: { passed: 0, repaired: 0, failing: 1, skipped: 0 } },
    issues: [
      {
        id: 'a',
        category: 'actual_bug',
        status: 'flagged',
        tests: [],
        diff: '',
        outcome: '',
        rootCause,
        evidence,
      },
    ],
  };
}

test.each([
  ['<img src=x onerror=go()>', '\\<img src=x onerror=go()\\>'],
  ['![a](b)', '\\!\\[a\\](b)'],
  ['@team at https://a.test', '@&#8203;team at https:&#8203;//a.test'],
  ['one\n# two', 'one \\# two'],
  ['one\r- two', 'one - two'],
  ['`a` | *b* &amp;', '\\`a\\` \\| \\*b\\* \\&amp;'],
])('%j stays text', (text, escaped) => {
  const lines = renderMarkdown(reportWith(text)).split('\n');
  expect(lines).toContain(`## flagged: ${escaped}`);
});

test('text cannot close its code block', () => {
  const markdown = renderMarkdown(reportWith('a', [{ kind: 'error', summary: 'one\n```\n<b>' }]));
  expect(markdown).toContain('````\none\n```\n<b>\n````');
});

test('links an image from beside the report, whatever its name', () => {
  const file = '.stably/jobs/7/1-diff.png';
  const markdown = renderMarkdown(reportWith('a', [{ kind: 'image', summary: 'x](y): diff', file }]));
  expect(markdown).toContain('![x\\](y): diff](<../../jobs/7/1-diff.png>)');
});

test('text cannot steer the terminal', () => {
  expect(renderTerminal(reportWith('one\x1b[2J\x1b]0;title\x07\rtwo'))).toContain('  onetwo\n');
});
