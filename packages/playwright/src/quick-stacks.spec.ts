import { expect, it, onTestFinished } from 'vitest';
import { cacheStackFrames } from './quick-stacks';

it('gives the same stacks, and maps each frame once', () => {
  const original = Error.prepareStackTrace;
  onTestFinished(() => void (Error.prepareStackTrace = original));
  let mapped = 0;
  Error.prepareStackTrace = (error, frames) => {
    mapped += frames.length;
    return `${error}${frames.map((frame) => `\n    at mapped ${frame}`).join('')}`;
  };
  const [stacks, costs] = [[], []];
  for (const round of [0, 1, 2]) {
    if (round === 1) cacheStackFrames();
    mapped = 0;
    stacks.push(new TypeError('two\nlines').stack);
    costs.push(mapped);
  }
  expect(stacks).toEqual([stacks[0], stacks[0], stacks[0]]);
  expect(stacks[0]).toMatch(/^TypeError: two\nlines\n {4}at mapped /);
  expect(costs[2]).toBe(0);
});
