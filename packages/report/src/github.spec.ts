import { expect, test } from 'vitest';
import { renderCommitMessage, renderPullRequest, type ShownRepair } from './github';

function repairWith(rootCause: string, diff = ''): ShownRepair {
  const test = { id: rootCause, title: 'pays', project: '', file: 'a.ts', line: 1, column: 1 };
  const issue = { id: 'a', rootCause, diff, outcome: '', evidence: [], tests: [test] };
  return { project: 'web', verifiedAt: 'abc', issue: { ...issue, category: 'ui_change', status: 'fixed' } };
}

test.each([
  ['Fixes #12', 'Fixes \\#&#8203;12', 'Fixes #\u200b12'],
  ['closes gh-3', 'closes gh-&#8203;3', 'closes gh-\u200b3'],
  ['@team', '@&#8203;team', '@\u200bteam'],
  ['<!-- a', '\\<\\!-- a', '<!-- a'],
  ['[skip ci]', '\\[skip ci\\]', '(skip ci)'],
  ['a\n\nCo-authored-by: b', 'a Co-authored-by: b', 'a Co-authored-by: b'],
])('%j stays text', (text, inBody, inCommit) => {
  expect(renderPullRequest([repairWith(text)]).body.split('\n')).toContain(`### web, fixed: ${inBody}`);
  expect(renderCommitMessage([repairWith(text)]).split('\n')).toContain(`- web: ${inCommit}`);
});

test('a huge diff is left out, and the repairs after it are shown whole', () => {
  const { body } = renderPullRequest([
    repairWith('one', '+語\n'.repeat(40_000)),
    repairWith('two', '+small'),
  ]);
  expect(body.match(/^(###|```|\+|Some).{0,16}/gm)).toEqual([
    '### web, fixed: one',
    '### web, fixed: two',
    '```diff',
    '+small',
    '```',
    'Some details are lef',
  ]);
});

test('repairs that cannot even be named are counted', () => {
  const { body } = renderPullRequest(Array.from({ length: 1000 }, () => repairWith('😀'.repeat(400))));
  expect(Buffer.byteLength(body)).toBeLessThanOrEqual(65_536);
  expect(body).toContain(`And ${1000 - body.match(/^### /gm).length} more.`);
});
