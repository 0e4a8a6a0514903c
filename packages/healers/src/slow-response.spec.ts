import { describe, expect, it } from 'vitest';
import { heal, spec } from './races/heal';
import { slowResponse } from './slow-response';

const LINES = [
  'await run.click();',
  'await expect(busy).toBeVisible();',
  'await expect(done).①toBeVisible();',
];
const open = (path, method = 'GET') => ({
  finding: { pending: [{ method, url: `http://shop.test${path}` }] },
});

describe('slow-response', () => {
  it.each([
    [open('/api/report'), "response.url().includes('/api/report')"],
    [open('/api/report/81/rows'), "response.url().includes('/api/report/')"],
    [
      open('/v1/report', 'POST'),
      "response.url().includes('/v1/report') && response.request().method() === 'POST'",
    ],
  ])('waits for %j', async (given, condition) => {
    expect(await heal(slowResponse, spec(LINES), given)).toBe(
      spec([
        `const reportResponse = page.waitForResponse((response) => ${condition});`,
        ...LINES.slice(0, 2),
        'await reportResponse;',
        'await expect(done).toBeVisible();',
      ]),
    );
  });

  it.each([
    ['no open request', LINES, { finding: { pending: [] } }],
    ['a change of logic', LINES, { ...open('/api'), hunks: [{ logic: true }] }],
    ['a test that is out of time', LINES, { ...open('/api'), message: 'Test timeout of 30000ms exceeded.' }],
    ['a path that any request has', LINES, open('/81')],
    ['no action in sight', LINES.slice(1), open('/api')],
  ])('declines %s', async (_, lines, given) => {
    expect(await heal(slowResponse, spec(lines), given)).toBeUndefined();
  });
});
