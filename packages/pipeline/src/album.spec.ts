import type { Result } from '@stably/contracts';
import { createRedactor } from '@stably/workspace';
import { expect, test } from 'vitest';
import { Album } from './album';
import { Overlay } from './overlay';

const SECRET = 'hush-7c1d09e4b2';

function open(isTrial = false) {
  const album = new Album('web', createRedactor(import.meta.dirname, [], { API_TOKEN: SECRET }));
  const overlay = new Overlay({ read: () => '', resolve: () => undefined }, []);
  return { album, camera: album.failures(overlay, isTrial) };
}

test('wants one picture of a place, twelve in all, and none from a trial', () => {
  const { camera } = open();
  const keys = [...'aabcdefghijklmn'];
  expect(keys.filter((key) => camera.claim?.({ key })).join('')).toBe('abcdefghijkl');
  expect(open(true).camera.claim?.({ key: 'a' })).toBe(false);
});

test.each([
  [['Hello'], 'png'],
  [[`Key: ${SECRET}`, 'Hello'], undefined],
  [[undefined], undefined],
  [[], undefined],
])('of a screenshot test whose pages showed %j, the image is %s', (texts, image) => {
  const { album, camera } = open();
  album.hold('a-diff.png', 't', 'png');
  for (const shown of texts) void camera.compared?.({ test: 't', shown });
  expect(album.image('a-diff.png')).toBe(image);
});

test('traces one test of each repair, and the pictured one if it can', () => {
  const { album, camera } = open();
  const steps = [{ method: 'getByTestId', arg: 'pay', stack: [] }];
  const shot = { jpeg: '', width: 1, height: 1, marks: [], shown: '' };
  void camera.pictured?.({ key: 'pay', test: 'b', steps, shot });
  const needs = [
    { key: 'pay', tests: ['a'] },
    { key: 'pay', tests: ['b'] },
    { key: 'save', tests: ['c', 'd'] },
  ];
  expect(album.repairs(needs).prove).toEqual({ b: [steps], c: [] });
});

test.each([
  ['passed', false, 'zip'],
  ['flaky', false, undefined],
  ['passed', true, undefined],
])('of a test that %s, run again: %s, the proof is %s', (status, again, trace) => {
  const { album } = open();
  const needs = [{ key: 'pay', tests: ['a'] }];
  void album.repairs(needs).proved?.({ test: 'a', trace: 'zip', secrets: [] });
  album.settle([{ test: { id: 'a' }, status } as Result]);
  if (again) album.repairs(needs);
  expect(album.proof('issue', ['a'])?.trace).toBe(trace);
});
