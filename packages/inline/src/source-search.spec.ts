import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { SourceSearch } from './source-search';

const FILES = {
  'web app/form.tsx': `<button type="submit" id="save-note" className={on ? 'lit' : ''}>Änderung sichern</button>\r\n`,
  'web app/form.html': `\uFEFF<p\r\n\t[attr.data-cy]="'hint'">\r\n\tSend it\r\n</p>`,
  'web app/form.css': '.old-look { color: red }',
  'libs/pages/form.ts': `export const send = (page) => page.locator('[data-testid="gone"], #used');`,
  'shop-e2e/form.spec.ts': `page.setContent('<b id="served">Only here</b>'); page.getByTestId('marked');`,
};

const root = mkdtempSync(join(tmpdir(), 'stably-search-'));
afterAll(() => rmSync(root, { recursive: true }));
execFileSync('git', ['init', '-q'], { cwd: root });
for (const [file, text] of Object.entries(FILES)) {
  mkdirSync(dirname(join(root, file)), { recursive: true });
  writeFileSync(join(root, file), text);
}

test.each([
  ['appGives', ['save-note', 'lit', 'hint'], ['save', 'submit', 'old-look', 'gone', 'served']],
  ['appSays', ['Änderung sichern', 'Send it'], ['Send', 'Only here', '']],
  ['testsUse', ['gone', 'used', 'marked'], ['served', 'save-note']],
] as const)('%s', async (question, yes, no) => {
  const search = new SourceSearch(root);
  const found = await Promise.all(
    [...yes, ...no].map(async (text) => ((await search[question](text, [])) ? text : [])),
  );
  expect(found.flat()).toEqual(yes);
});
