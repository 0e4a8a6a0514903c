import { describe, expect, it } from 'vitest';
import { lateOverlay } from './late-overlay';
import { heal, spec } from './races/heal';

/** `①` marks the read that found nothing. A later click then met this obstacle. */
function healed(line, received = 'covered') {
  const diagnose = async (result, context) => {
    const blocked = { ...result.findings[0], kind: 'blocked', action: 'click', received };
    return (
      (await lateOverlay.diagnose?.({ ...result, findings: [...result.findings, blocked] }, context)) ?? []
    );
  };
  return heal({ ...lateOverlay, diagnose }, spec(line), { finding: { kind: 'absent', action: 'isVisible' } });
}

describe('late-overlay', () => {
  it.each([
    ['if (await skip.①isVisible()) await skip.click();', 'skip, () => skip.click()'],
    ['if (await banner.①isVisible()) { await accept.click(); }', 'banner, () => accept.click()'],
  ])('adds a handler to %s', async (line, args) => {
    expect(await healed(line)).toBe(
      spec([line.replace('①', ''), `else await page.addLocatorHandler(${args}, { times: 1 });`]),
    );
  });

  it.each([
    ['if (await skip.①isVisible()) await skip.click();', 'disabled'],
    ['if (await skip.①isVisible()) await skip.click(); else await next.click();', 'covered'],
    ['if (await skip.①isVisible()) { await skip.click(); await next.click(); }', 'covered'],
    ['if (!(await skip.①isVisible())) await skip.click();', 'covered'],
    ["if (await page.①isVisible('.tour')) await page.click('.tour');", 'covered'],
  ])('declines %s where the target is %s', async (line, received) => {
    expect(await healed(line, received)).toBeUndefined();
  });
});
