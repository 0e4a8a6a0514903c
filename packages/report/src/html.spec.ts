import { createHash } from 'node:crypto';
import type { Report, ReportedIssue } from '@stably/contracts';
import { expect, test } from 'vitest';
import { html } from './html';
import { diffView } from './html-diff';
import { renderHtml } from './html-page';
import { renderReportView } from './html-view';

const TEST = { id: 't', title: 'pays', project: '', file: 'a.spec.ts', line: 1, column: 1 };
const PICTURE = { file: 'a.jpg', width: 1280, height: 720 };
const MARK = { x: 900, y: 400, width: 100, height: 20, kind: 'element' as const };

const issue = (more: Partial<ReportedIssue> = {}): ReportedIssue => ({
  ...{ id: 'a', category: 'test_outdated', status: 'fixed', tests: [TEST], rootCause: 'Renamed' },
  ...{ evidence: [], diff: '', outcome: 'Passed.', ...more },
});
const report = (issues: ReportedIssue[], more: Partial<Report> = {}): Report => ({
  ...{ version: 1, project: 'web', command: 'fix', success: true, repairs: 'none', startedAt: '' },
  ...{ durationMs: 0, notes: [], tests: { passed: 1, repaired: 0, failing: 0, skipped: 0 }, issues, ...more },
});
const pageOf = (more: Partial<ReportedIssue>, bytes = 3) =>
  renderHtml(report([issue(more)]), () => Buffer.alloc(bytes));
const all = (text: unknown, pattern: RegExp) => [...String(text).matchAll(pattern)].map(([, found]) => found);

test('whatever a report holds stays text', () => {
  const text = `"'><script>go()</script>`;
  const diff = `--- a/${text}\n+++ b/${text}\n@@ -1 +1 @@\n-${text} a\n+${text} b\n`;
  const hostile = issue({
    ...{
      id: text,
      rootCause: text,
      outcome: `\`${text}\``,
      diff,
      suggestion: diff,
      pullRequest: `https://a.test/${text}`,
    },
    tests: [{ ...TEST, title: text, file: text }],
    evidence: [
      { kind: 'diff', summary: text, file: text, hunk: diff },
      { kind: 'image', summary: text, file: `${text}.png` },
    ],
    trace: { file: `${text}.zip`, title: text },
  });
  const page = renderHtml(report([hostile], { project: text, notes: [text], startedAt: text }), () =>
    Buffer.alloc(1),
  );
  expect(page).toContain('<h2>&#34;&#39;&#62;&#60;script&#62;go()&#60;/script&#62;</h2>');
  expect(page).not.toMatch(/<script|"'>/);
});

test('the policy allows its own styles and images, and nothing else', () => {
  const page = pageOf({});
  const hash = createHash('sha256')
    .update(all(page, /<style>(.*)<\/style>/gs).join())
    .digest('base64');
  expect(page.replaceAll('&#39;', "'")).toContain(
    `"default-src 'none'; img-src data:; style-src 'sha256-${hash}'; base-uri 'none'; form-action 'none'"`,
  );
});

test.each([
  ['https://a.test/pull/1', ['https://a.test/pull/1']],
  ['javascript:go()//https://a.test', []],
  ['//a.test', []],
])('a pull request at %s links to %j', (pullRequest, links) => {
  expect(all(pageOf({ pullRequest }), /<a href="(.*?)"/g)).toEqual(links);
});

test.each([
  ["-click('Pay now')\n+click('Pay later')", ['now', 'later']],
  ['-\tname: "Größe"\r\n+\tname: "大小"\r\n', ['Größe', '大小']],
  ['-a(1)\n-b(2)\n+a(1, 3)\n+b(4)', ['2', ', 3', '4']],
  [' kept\n+added whole', []],
  ['--- a comment\n+++ a comment', ['--', '++']],
])('marks the changed words of %j', (lines, words) => {
  expect(all(diffView(`@@ -1 +1 @@\n${lines}`), /<mark>(.*?)<\/mark>/g)).toEqual(words);
});

test.each([
  [MARK, '630 300 640 220', 2],
  [{ ...MARK, x: 0, y: 0, width: 1280 }, '-10 -10 640 220', 2],
  [{ ...MARK, y: 900 }, '0 0 1280 440', 0],
  [undefined, '0 0 1280 440', 0],
])('with the mark %j, the close-up is %s', (mark, box, outlines) => {
  const page = pageOf({ pictures: { failing: { ...PICTURE, mark } } });
  expect([all(page, /viewBox="(.*?)"/g)[0], all(page, /(<rect)/g).length]).toEqual([box, outlines]);
});

test('a file that is gone, or too large, leaves no hole', () => {
  const files = { pictures: { failing: PICTURE }, trace: { file: 'a.zip', title: 'pays' } };
  expect(all(pageOf(files), /"(data:\w.*?)"/g)).toEqual([
    'data:image/jpeg;base64,AAAA',
    'data:application/zip;base64,AAAA',
  ]);
  expect(renderHtml(report([issue(files)]), () => undefined)).toBe(pageOf({}));
  expect(pageOf(files, 13 * 2 ** 20)).toBe(pageOf({}));
});

test.each([
  [report([]), 'All is well'],
  [
    report([issue(), issue({ category: 'actual_bug', status: 'flagged' }), issue({ status: 'unfixed' })]),
    '1 bug found, 1 other issue to settle, 1 repair to review',
  ],
  [
    report([issue({ status: 'unfixed', tests: [] })], {
      success: false,
      tests: { passed: 0, repaired: 0, failing: 0, skipped: 0 },
    }),
    'No tests ran',
  ],
])('headline %#', (given, headline) => {
  expect(
    all(
      renderHtml(given, () => undefined),
      /<h1>(.*)<\/h1>/g,
    ),
  ).toEqual([headline]);
});

test('the view puts bugs first, and takes its addresses and actions from the caller', () => {
  const issues = [
    issue({ id: 'fixed', trace: { file: 'a.zip', title: '' } }),
    issue({ id: 'open', status: 'unfixed' }),
    issue({ id: 'bug', category: 'actual_bug', status: 'flagged' }),
  ];
  const view = renderReportView(report(issues), {
    fileUrl: (file) => `/files/${file}`,
    traceUrl: (file) => `/viewer/${file}`,
    actions: ({ id }) => html`<button>${id}</button>`,
  });
  expect(all(view, /data-issue="(.*?)"/g)).toEqual(['bug', 'open', 'fixed']);
  expect(all(view, /<button>(.*?)</g)).toEqual(['bug', 'open', 'fixed']);
  expect(all(view, /href="(.*?)"/g)).toEqual(['/viewer/a.zip', '/files/a.zip']);
});

test.each([
  [Array.from({ length: 5000 }, (_, at) => issue({ id: `${at}` })), 'And 4000 more.'],
  [[issue({ tests: Array.from({ length: 5000 }, () => TEST) })], 'And 4900 more in report.json'],
])('5,000 failures make a small page %#', (issues, notice) => {
  const page = renderHtml(report(issues), () => undefined);
  expect(page).toContain(notice);
  expect(page.length).toBeLessThan(500_000);
});
