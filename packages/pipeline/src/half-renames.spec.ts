import { expect, test } from 'vitest';
import { unfinished } from './half-renames';

/** The rename is on the first line of the first file. */
function judge(slot, before, after, files) {
  const lines = Object.entries(files).flatMap(([file, text]) =>
    text.split('\n').map((line) => ({ file, text: line })),
  );
  return unfinished(
    { slot, before, after, file: Object.keys(files)[0], line: 1 },
    {
      linesWith: async (text) => lines.filter((line) => line.text.includes(text)),
      files: async () => Object.keys(files),
      read: (file) => files[file],
    },
  );
}

test.each([
  [
    'href',
    '/privacy',
    '/terms',
    { 'app/a.html': '', 'app/privacy.html': '', 'app/terms.html': '' },
    'both are pages of the app',
  ],
  [
    'string',
    '/thanks',
    '/shop',
    { 'app/a.ts': '', 'app/routes.ts': "{ path: 'thanks' },\n{ path: 'shop' }" },
    'both are pages of the app',
  ],
  ['href', '/help', '/faq', { 'app/a.tsx': '', 'app/pages/help.tsx': '' }, 'the app still has the old page'],
  [
    'string',
    'active',
    'current',
    { 'a.js': "tab.classList.add('current')", 'a.css': '.tab.active {' },
    'the styles still use the old name',
  ],
  ['name', 'q', 'query', { 'a.html': '', 'b.js': "params.get('q')" }, 'code still reads the old name'],
  [
    'value',
    'express',
    'fast',
    { 'a.html': '', 'b.js': 'const FEES = { express: 5 };' },
    'code still reads the old name',
  ],
  [
    'string',
    'Germany',
    'Georgia',
    { 'a.js': "const DEFAULT_COUNTRY = 'Georgia';" },
    'it is a starting value, not wording',
  ],
  [
    'href',
    '/reports',
    '/insights',
    { 'app/a.vue': '', 'app/views/Reports.vue': '', 'app/main.ts': "{ path: '/insights' }" },
    undefined,
  ],
  [
    'string',
    'active',
    'current',
    { 'a.js': "tab.classList.add('current')", 'a.css': '.tab.current {' },
    undefined,
  ],
  ['class', 'card', 'tile', { 'a.html': '<li class="tile">', 'a.css': '.card {' }, undefined],
  ['name', 'email', 'address', { 'a.html': '<input type="email" name="address">' }, undefined],
  ['string', 'Hello', 'Welcome', { 'a.js': "defaultMessage: 'Welcome'," }, undefined],
])('%s %s to %s in %j: %s', async (slot, before, after, files, reason) => {
  expect(await judge(slot, before, after, files)).toBe(reason);
});
