import { expect, it } from 'vitest';
import { userFrames } from './stack';

const ROOT = '/my work (1)';

it.each([
  [`${ROOT}/a.ts:3:7`, 'a.ts'],
  [`Cart.add (${ROOT}/app/(shop)/[id] é.ts:3:7)`, 'app/(shop)/[id] é.ts'],
  [`async ${ROOT}/a (copy)/b.ts:3:7`, 'a (copy)/b.ts'],
  [`async Cart.add [as plus] (${ROOT}/a.ts:3:7)`, 'a.ts'],
  [`Object.pay (by card) (${ROOT}/a.ts:3:7)`, 'a.ts'],
  ['new Cart (file:///my%20work%20(1)/%C3%A9.ts?v=1:3:7)', 'é.ts'],
  ['async file:///my%20work%20(1)/a.ts:3:7', 'a.ts'],
  [`${ROOT}/a.ts:3:7\r`, 'a.ts'],
  [`/my work (${ROOT}/e2e/1)/a (copy)/b.ts:3:7)`, 'a (copy)/b.ts'],
  [`async ${ROOT}/a.ts:3:7)`, 'a.ts'],
])('reads the frame %j', (frame, file) => {
  expect(userFrames(ROOT, `Error: x\n    at ${frame}\n`)).toEqual([{ file, line: 3, column: 7 }]);
});

it.each([
  `f (${ROOT}/node_modules/a/b.js:3:7)`,
  `${ROOT}-other/a.ts:3:7`,
  'f (node:internal/process:3:7)',
  'f (http://localhost:4200/main.js:3:7)',
  'f (file://server/a.js:3:7)',
  'async Promise.all (index 0)',
  `eval (eval at f (${ROOT}/a.ts:3:7), <anonymous>:1:1)`,
])('leaves out %j', (frame) => {
  expect(userFrames(ROOT, `    at ${frame}`)).toEqual([]);
});

it("leaves out stably's own frames", () => {
  expect(userFrames('/', `    at f (${__dirname}/preload.cjs:3:7)`)).toEqual([]);
});
