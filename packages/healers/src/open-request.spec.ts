import { describe, expect, it } from 'vitest';
import { openRequest } from './open-request';
import { heal, spec } from './races/heal';

const FAILS = 'await expect(done).①toBeVisible();';
const at = (line, column) => [{ file: 'a.spec.ts', line, column }];
const LISTEN =
  "const rowsResponse = page.waitForResponse((response) => response.url().includes('/api/rows'));";
const WAIT = 'await rowsResponse;';
const VISIT = "await page.goto('/list');";
const ACT = 'await run.click();';

/** The call on the test's first line started the request. */
const overtaken = (more = {}) => ({
  finding: {
    ...{ kind: 'absent' as const, stack: at(3, 14), url: 'http://shop.test/start' },
    caused: [
      {
        ...{ event: 'request' as const, method: 'GET', url: 'http://shop.test/api/rows' },
        overtakenBy: { action: 'click', stack: at(4, 13) },
        ...more,
      },
    ],
  },
});
const way = (index) => ({
  ...openRequest,
  propose: (finding, context) => openRequest.propose(finding, context).slice(index),
});

describe('open-request', () => {
  it.each([
    ['after the step', [VISIT, ACT], {}, [LISTEN, VISIT, WAIT, ACT]],
    ['in place of a sleep', [VISIT, 'await page.waitForTimeout(50);', ACT], {}, [LISTEN, VISIT, WAIT, ACT]],
    [
      'after assertions, which get no more time',
      [VISIT, 'await expect(busy).toBeVisible();', ACT],
      {},
      [LISTEN, VISIT, 'await expect(busy).toBeVisible();', WAIT, ACT],
    ],
    [
      'for what the response showed',
      [VISIT, ACT],
      { shown: { method: 'getByTestId', arg: 'row', stack: [] } },
      [LISTEN, VISIT, WAIT, "await page.getByTestId('row').first().waitFor();", ACT],
    ],
  ])('waits %s', async (_, before, more, after) => {
    expect(await heal(openRequest, spec([...before, FAILS]), overtaken(more))).toBe(
      spec([...after, FAILS.replace('①', '')]),
    );
  });

  it('waits for a form to lead away where its response is not enough', async () => {
    const submit = "await page.click('#send');";
    expect(await heal(way(1), spec([submit, VISIT]), overtaken({ method: 'POST' }))).toBe(
      spec([
        LISTEN.replace('));', ") && response.request().method() === 'POST');"),
        submit,
        WAIT,
        "await page.waitForURL((url) => url.pathname !== '/start');",
        VISIT,
      ]),
    );
  });

  it.each([
    ['a request that nothing overtook', [VISIT, ACT, FAILS], overtaken({ overtakenBy: undefined })],
    ['a path that any request has', [VISIT, ACT, FAILS], overtaken({ url: 'http://shop.test/81' })],
    ['an overtaking action that itself failed', [VISIT, 'await run.①click();'], overtaken()],
    ['a step that is not awaited', ["void  page.goto('/list');", ACT, FAILS], overtaken()],
    [
      'a poll that ran out of time',
      [VISIT, ACT, FAILS],
      { ...overtaken(), message: 'Timeout 5000ms exceeded while waiting on the predicate' },
    ],
  ])('declines %s', async (_, lines, given) => {
    expect(await heal(openRequest, spec(lines), given)).toBeUndefined();
  });
});
