import { expect, it } from 'vitest';
import { splitProjects } from './playwright-projects';

it.each([
  ['cart --project a b -g pay', 'a b', 'cart -g pay'],
  ['--project=a cart --project b', 'a b', 'cart'],
  ['--project a -- --project b', 'a', '-- --project b'],
])('splits %s as Playwright does', (line, names, rest) => {
  expect(splitProjects(line.split(' '))).toEqual({ names: names.split(' '), rest: rest.split(' ') });
});
