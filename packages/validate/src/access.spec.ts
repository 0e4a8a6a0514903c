import { describe, expect, it } from 'vitest';
import { newAccess } from './access';

const HEAD = `import { test, expect } from '@playwright/test';
import fs from 'node:fs';
import { exec } from 'child_process';
import { promisify } from 'node:util';
import { faker } from '@faker-js/faker';
const run = promisify(exec), secret = process.env.PASSWORD, seed = fs.readFileSync('seed.json');
test('a', async ({ page, request, context, request: client }) => {
  await page.goto('http://localhost:4200/old');
`;

const rulesOf = (file, before, after) => newAccess([{ file, before, after }]).map(({ rule }) => rule);
const adding = (line) => rulesOf('e2e/src/a.spec.ts', `${HEAD}});`, `${HEAD}  ${line}\n});`);

describe('a line added to a test', () => {
  it.each([
    `await page.getByRole('button', { name: 'Größe' }).click();`,
    `await page.locator('//div[@id="a"]//b').fill(process.env['PASSWORD']!);`,
    `await page.getByLabel('Password').fill(secret);`,
    `await expect(page).toHaveURL(/\\/cart$/);`,
    `await page.goto('/cart?step=2');`,
    `const path = '/cart'; await page.goto(path);`,
    'await page.goto(`/orders/${faker.string.uuid()}`);',
    `await page.goto('http://localhost:4200/old');`,
    `await request.post('/api/reset', { data: { path: 'a', rows: JSON.parse(seed) } });`,
    `await page.evaluate(() => window.localStorage.setItem('seen', document.title));`,
    `const rows = new Map<string, Buffer>(); rows.get(seed[rows.size - 1]);`,
    `const cart = { goto() {} }; cart.goto();`,
    `for (const process of ['a']) await page.getByText(process).click();`,
    `await page.screenshot({ fullPage: true }); // as at https://docs.example/a`,
  ])('may be %s', (line) => expect(adding(line)).toEqual([]));

  it.each([
    [`require('node:os');`, 'new-import'],
    [`await import('./helper');`, 'new-import'],
    [`const load = require;`, 'system-access'],
    [`fs.readFileSync('seed.json');`, 'system-access'],
    [`const { rmSync } = fs;`, 'system-access'],
    [`await run('ls');`, 'system-access'],
    [`process.cwd();`, 'system-access'],
    [`{ const process = 1; } process.cwd();`, 'system-access'],
    [`await page.getByLabel('a').fill(process.env.TOKEN);`, 'environment-access'],
    [`JSON.stringify(process.env);`, 'environment-access'],
    [`process.env.PASSWORD = 'a';`, 'environment-access'],
    ['await page.goto(`/in?p=${process.env.PASSWORD}`);', 'environment-access'],
    [`await request.post('/api', { data: { secret } });`, 'environment-access'],
    [`eval('1');`, 'dynamic-code'],
    [`new Function('1');`, 'dynamic-code'],
    [`globalThis['a'];`, 'dynamic-code'],
    [`test.constructor('1');`, 'dynamic-code'],
    [`test['constr' + 'uctor'];`, 'dynamic-code'],
    [`const { constructor: make } = test;`, 'dynamic-code'],
    [`const key = ['constr', 'uctor'].join(''); test[key];`, 'dynamic-code'],
    [`const make = test[seed]; make('1');`, 'dynamic-code'],
    [`(function () { return this; })();`, 'dynamic-code'],
    [`await page.evaluate('1 + 1');`, 'dynamic-code'],
    [`await page.$eval('a', seed);`, 'dynamic-code'],
    [`await page.evaluate((key) => window[key], 'a');`, 'dynamic-code'],
    [`setTimeout('go()', 1);`, 'dynamic-code'],
    [`new Image();`, 'unknown-global'],
    [`await page.goto('https://other.example/');`, 'network-access'],
    [`await page.goto('//other/');`, 'network-access'],
    [`await page.goto('/\\\\other/');`, 'network-access'],
    [`await page.goto('/' + seed);`, 'network-access'],
    [`await page.goto('http://localhost:4200/old' + seed);`, 'network-access'],
    [`await page.goto('file:///notes.txt');`, 'network-access'],
    [`await page.goto('data:text/html,a');`, 'network-access'],
    [`await page.goto.call(page, seed);`, 'network-access'],
    [`await client.get(seed);`, 'network-access'],
    [`await page.request.put(seed);`, 'network-access'],
    [`await fetch(seed);`, 'network-access'],
    [`await page.evaluate((to) => navigator.sendBeacon(to), seed);`, 'network-access'],
    [`await page.evaluate((to) => { location.href = to; }, seed);`, 'network-access'],
    [`await page.evaluate(() => new window.WebSocket('/a'));`, 'network-access'],
    [`await page.getByLabel('a').setInputFiles('notes.txt');`, 'system-access'],
    [`const options = { path: 'a.png' }; await page.screenshot(options);`, 'system-access'],
    [`await context.storageState();`, 'system-access'],
    [`await context.browser().newContext({ recordHar: {} });`, 'system-access'],
    [`await context.browser().browserType().launch();`, 'system-access'],
    [`expect('a').toMatchSnapshot('../../notes.txt');`, 'system-access'],
    [`await page.goto(;`, 'syntax-error'],
  ])('may not be %s', (line, rule) => expect(adding(line)).toEqual([rule]));
});

describe('a changed file', () => {
  const exec = (command) =>
    `const { execSync } = require('child_process');\nconst task = '${command}';\nexecSync(task);`;

  it.each([
    [
      'e2e/a.ts',
      undefined,
      `import { a } from '../b';\nimport type { Stats } from 'fs';\nexport class A { constructor(private b: Stats) { this.b = a; } }`,
      [],
    ],
    ['e2e/a.ts', `import { a } from 'kit';`, `import { a, b } from 'kit';\nb(a);`, []],
    ['e2e/a.ts', '', `import os from 'os';`, ['new-import']],
    ['e2e/a.ts', '', `export * from 'kit';`, ['new-import']],
    ['e2e/a.ts', '', `import a from '../node_modules/kit';`, ['new-import']],
    ['e2e/a.ts', '', `import a from '../../outside.json';`, ['new-import']],
    ['e2e/a.ts', '', `import { chromium as a } from '@playwright/test';\na.connect('/');`, ['system-access']],
    ['e2e/a.ts', '', `declare const process: any;\nprocess.cwd();`, ['system-access']],
    ['e2e/a.ts', `import fs from 'fs';`, `import fs from 'fs';\nexport { fs };`, ['system-access']],
    ['e2e/a.js', exec('seed'), `\uFEFF\r\n${exec('seed').replaceAll('\n', '\r\n')}`, []],
    ['e2e/a.js', exec('seed'), exec('other'), ['system-access']],
    [
      'app/a.ts',
      'export const a = (api) => fetch(api);',
      `export const a = (api) => fetch(api, { method: 'PUT' });`,
      [],
    ],
    [
      'app/a.tsx',
      '',
      'export const A = ({ rows, by, top }) => <ul style={{ top }}>{rows.map((row) => <a href={`/p/${row.id}`} onClick={() => window.scrollTo(0, 0)}>{Math.round(by[row.id]).toFixed(2)}</a>)}</ul>;',
      [],
    ],
    ['app/a.tsx', '', 'export const A = () => <img src="//other.example/a.png" />;', ['network-access']],
    ['app/a.tsx', '', 'export const a = import.meta.env.VITE_KEY;', ['environment-access']],
    [
      'app/a.vue',
      '',
      `<script setup lang="ts">\nconst props = defineProps<{ a: 1 }>();\n</script>\n<template><p v-for="(row, i) in rows" :class="{ a: i }" @click="open(row)">We process {{ row.total }}</p></template>`,
      [],
    ],
    ['app/a.vue', '', `<template><p @click="fetch(to)" /></template>`, ['network-access']],
    ['app/a.vue', '', `<template>{{ a.constructor('1') }}</template>`, ['dynamic-code']],
    [
      'app/a.svelte',
      '',
      `<script>let n = $state(0);</script>\n{#each rows as row}<b on:click={() => n > 1 && n++}>{row}</b>{/each}\n<style>b { top: 0 }</style>`,
      [],
    ],
    ['app/a.svelte', '', `{#if eval('1')}a{/if}`, ['dynamic-code']],
    [
      'app/a.html',
      '',
      `<svg xmlns="http://www.w3.org/2000/svg"></svg><a href="/a" (click)="save()">{{ total | currency: 'EUR' }}</a>`,
      [],
    ],
    ['app/a.html', '', `<script src="https&#58;//other.example/a.js"></script>`, ['network-access']],
    ['app/a.html', '', `<script>new XMLHttpRequest()</script>`, ['network-access']],
    ['app/a.css', '', `a { background: url(//other.example/a.png) }`, ['network-access']],
    ['app/en.json', '{}', `{ "upload": "Choose a file: any data: will do" }`, []],
    ['app/package.json', '{}', `{ "scripts": {} }`, ['dynamic-code']],
    ['app/start.sh', 'a', 'b', ['dynamic-code']],
  ])('%s from %j to %j', (file, before, after, rules) => expect(rulesOf(file, before, after)).toEqual(rules));

  it('names the line and the code', () => {
    expect(
      newAccess([
        { file: 'a.vue', before: '', after: '<p>é</p>\r\n<script>\r\nprocess.cwd();\r\n</script>' },
      ]),
    ).toEqual([
      {
        rule: 'system-access',
        message: 'The edit reaches for files, processes or browsers: `process.cwd()`',
        file: 'a.vue',
        line: 3,
      },
    ]);
  });
});
