import { slowRoute } from '../edits.mjs';

export default [
  {
    id: 'green-slow-element',
    app: 'nursery',
    kind: 'green',
    greenRun: true,
    title: 'adds a plant',
    steps: `await page.goto('/plants/fern');
      await page.getByRole('button', { name: 'Add to cart' }).click();
      await expect(page.getByTestId(testIds.cartCount)).toHaveText('1');`,
    change: [slowRoute('return plants.find', 2000)],
  },
  {
    id: 'green-late-beside-look-alike',
    app: 'desk',
    kind: 'green',
    history: 'committed',
    greenRun: true,
    title: 'saves',
    steps: `await page.goto('/settings');
      await page.getByRole('button', { name: 'Save changes' }).click();
      await expect(page.getByRole('status')).toHaveText('Preferences saved');`,
    change: [
      [
        'Settings.vue',
        'const digest',
        'const ready = ref(false);\nsetTimeout(() => (ready.value = true), 2000);\n$&',
      ],
      [
        'Settings.vue',
        '<button @click="save">',
        '<button @click="save">Save draft</button>\n    <button v-if="ready" @click="save">',
      ],
    ],
  },
  {
    id: 'green-markup-refactor',
    app: 'nursery',
    kind: 'green',
    history: 'branch',
    title: 'removes a line',
    steps: `await openWithCart(page, '/cart');
      await page.getByRole('row', { name: 'Aloe vera' }).getByRole('button', { name: 'Remove' }).click();
      await expect(page.getByTestId(testIds.cartTotal)).toHaveText('$29.00');`,
    change: [
      ['cart.tsx', '"summary"', '"totals"'],
      ['cart.tsx', 'strong', 'output'],
      ['cart.tsx', 'subtotal', 'goods'],
    ],
  },
  {
    id: 'green-same-words-renamed-elsewhere',
    app: 'nursery',
    kind: 'green',
    history: 'committed',
    title: 'adds from the list',
    steps: `const catalogue = new CataloguePage(page);
      await catalogue.open();
      await catalogue.add('fern');
      await expect(page.getByTestId(testIds.cartCount)).toHaveText('1');`,
    change: [['plant-page.tsx', 'Add to cart', 'Buy this plant']],
  },
  {
    id: 'green-asserts-absence',
    app: 'desk',
    kind: 'green',
    title: 'offers no way to delete from the list',
    steps: `await page.goto('/tickets');
      await expect(page.getByTestId('ticket-row')).toHaveCount(3);
      await expect(page.getByRole('button', { name: 'Delete ticket' })).toBeHidden();`,
    change: [['en.json', 'Delete ticket', 'Discard ticket']],
  },
];
