import { expect, it } from 'vitest';
import { previousPage } from './previous-page';
import { heal, spec } from './races/heal';

const message = "strict mode violation: locator('h1') resolved to 2 elements:";
const HEAD = "import { expect, test } from '@playwright/test';";

it.each([
  ["await page.locator('h1').①click();", "page.locator('h1')"],
  ["await expect(title).①toHaveText('A');", 'title'],
  ["await expect.soft(this.title, 'why').not.①toHaveText('A');", 'this.title'],
  ['const text = await title!.①textContent();', 'title'],
])('waits for one match before %j', async (line, subject) => {
  expect(await heal(previousPage, spec(line, HEAD), { message })).toBe(
    spec([`await expect(${subject}).toHaveCount(1);`, line.replace('①', '')], HEAD),
  );
});

it('takes the rename of another repair along', async () => {
  const source = spec("await page.locator('#old').①click();", HEAD);
  expect(await heal(previousPage, source, { message, rename: ['#old', '#new'] })).toBe(
    spec(["await expect(page.locator('#new')).toHaveCount(1);", "await page.locator('#new').click();"], HEAD),
  );
});

it.each([
  ["await page.①click('h1', { strict: true });", HEAD],
  ['for (const row of rows) await row.①click();', HEAD],
  ['await (await open()).①click();', HEAD],
  ['await expect(title).①toBeHidden();', HEAD],
  ['await test.expect(title).①toBeVisible();', "import { test } from '@playwright/test';"],
])('writes nothing for %j', async (line, head) => {
  expect(await heal(previousPage, spec(line, head), { message })).toBe(spec(line.replace('①', ''), head));
});

it.each([{ message: 'Timeout 5000ms exceeded' }, { message, finding: { kind: 'ambiguous' } }])(
  'sees no race in %j',
  async (given) => expect(await heal(previousPage, spec('await a.①click();', HEAD), given)).toBeUndefined(),
);
