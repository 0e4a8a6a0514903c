import { describe, expect, it } from 'vitest';
import { heal, spec } from './races/heal';
import { sleep } from './sleep';

const PAUSE = 'const pause = (ms) => new Promise((done) => setTimeout(done, ms));';
const EMPTY = { message: 'Timeout', finding: { kind: 'absent', action: 'all' } };

describe('sleep', () => {
  it.each(['page.waitForTimeout(50)', 'new Promise((done) => setTimeout(done, 50))', 'pause(50)'])(
    'replaces %s by the assertion after it, and no other sleep',
    async (pause) => {
      const start = ['await pause(9);', 'await add.click();'];
      const before = [...start, `await ${pause};`, 'const n = await rows.count();', 'expect(n).①toBe(3);'];
      expect(await heal(sleep, spec(before, PAUSE))).toBe(
        spec([...start, 'await expect(rows).toHaveCount(3);'], PAUSE),
      );
    },
  );

  it('waits for a list that was still empty', async () => {
    const loop = 'for (const box of await boxes.①all()) await box.check();';
    expect(await heal(sleep, spec(['await page.waitForTimeout(50);', loop]), EMPTY)).toBe(
      spec(['await boxes.first().waitFor();', loop.replace('①', '')]),
    );
  });

  it.each([
    [
      'time for something not to happen',
      ['await pause(50);', 'expect(await alert.isVisible()).①toBe(false);'],
      {},
    ],
    [
      'a sleep for another step',
      ['await pause(50);', 'await a.click();', 'expect(await a.count()).①toBe(1);'],
      {},
    ],
    ['a step that waits itself', ['await pause(50);', 'await expect(a).①toBeVisible();'], {}],
    [
      'a list that may be empty',
      ['await pause(50);', 'if ((await a.①all()).length) await a.click();'],
      EMPTY,
    ],
  ])('declines %s', async (_, lines, given) => {
    expect(await heal(sleep, spec(lines, PAUSE), given)).toBeUndefined();
  });
});
