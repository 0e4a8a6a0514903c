import { expect, it } from 'vitest';
import { deadLocator } from './dead-locator';
import { findingOf, marked } from './marked';
import { movedRoute } from './moved-route';

const RENAME = { slot: 'path', before: '/about', after: '/team' };

async function visited(address, rename, status = 'failed') {
  const { at, ways, diagnose } = marked(`page.①goto('${address}');`);
  const findings = [findingOf({ kind: 'absent', action: 'goto', expected: [address], stack: at() })];
  const found = await diagnose(movedRoute, { status, findings }, [{ ...RENAME, ...rename }]);
  return found.flatMap((finding) => ways(deadLocator, finding));
}

it.each([
  ['/about', {}, '/team'],
  ['/about', { slot: 'string' }, '/team'],
  ['/about?tab=2', {}, '/team?tab=2'],
  ['/about', { before: 'about', after: 'team' }, '/team'],
])('follows %s with %j', async (address, rename, expected) => {
  expect(await visited(address, rename)).toEqual([`page.goto('${expected}');`]);
});

it.each([
  ['/about', { beforeElsewhere: true }],
  ['/about', { refusal: 'a number changed' }],
  ['/about', { slot: 'text' }],
  ['/about', { slot: 'string', before: 'about', after: 'team' }],
  ['/about-us', {}],
  ['/', { before: '/' }],
  ['/about', {}, 'passed'],
])('declines %s with %j', async (address, rename, status?) => {
  expect(await visited(address, rename, status)).toEqual([]);
});
