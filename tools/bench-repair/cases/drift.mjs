import { upgrade } from '../edits.mjs';

const swagger = { app: 'portal', greenRun: true, change: upgrade('swagger-ui-dist') };
const tinymce = { app: 'portal', greenRun: true, change: upgrade('tinymce') };
const disallow = (elements) => ['notes.js', 'promotion: false,', `$&\n    invalid_elements: '${elements}',`];

export default [
  {
    ...swagger,
    id: 'drift-swagger-authorize',
    kind: 'wording',
    history: 'committed',
    title: 'accepts an API key',
    steps: `await page.goto('/reference');
      await page.locator('.auth-wrapper button').click();
      const dialog = page.locator('.modal-ux');
      await dialog.getByRole('textbox').fill('demo');
      await dialog.getByRole('button', { name: 'Authorize' }).click();
      await expect(dialog.locator('h6')).toHaveText('Authorized');`,
    repair: [['spec', "name: 'Authorize'", "name: 'Apply credentials'"]],
    plant: [['openapi.json', '"type": "apiKey"', '"type": "apikey"']],
  },
  {
    ...swagger,
    id: 'drift-swagger-version-stamp',
    kind: 'expected',
    title: 'says which OpenAPI it speaks',
    steps: `await page.goto('/reference');
      await page.waitForSelector('.info');
      await expect(page.locator('.version-stamp')).toHaveText('OAS3');`,
    repair: [['spec', 'OAS3', 'OAS 3.0']],
    plant: [['openapi.json', '"openapi": "3.0.3"', '"swagger": "2.0"']],
  },
  {
    ...swagger,
    id: 'drift-swagger-two-toggles',
    kind: 'ambiguity',
    history: 'buried',
    title: 'expands an operation',
    steps: `await page.goto('/reference');
      await page.getByRole('button', { name: 'post /pickups' }).click();
      await expect(page.getByText('The booked slot')).toBeVisible();`,
    repair: [['spec', "name: 'post /pickups'", '$&, exact: true']],
    plant: [['openapi.json', '"200": { "description": "The booked slot" }', '']],
  },
  {
    ...swagger,
    id: 'drift-swagger-class',
    kind: 'id',
    history: 'branch',
    title: 'describes the tracking call',
    steps: `await page.goto('/reference');
      await page.click('.opblock-summary-get');
      await expect(page.getByText('Where the parcel is')).toBeVisible();`,
    repair: [['spec', '.opblock-summary-get', '.opblock-get .opblock-summary-control']],
    plant: [['openapi.json', '"200": { "description": "Where the parcel is" }', '']],
  },
  {
    ...tinymce,
    id: 'drift-tinymce-title',
    kind: 'id',
    history: 'committed',
    title: 'makes text bold',
    steps: `await openNotes(page);
      await page.locator('button[title="Bold"]').click();
      const published = await publish(page);
      await expect(published.locator('strong')).toHaveText('Parcels ship daily');`,
    repair: [['spec', 'title=', 'aria-label=']],
    plant: [disallow('strong')],
  },
  {
    ...tinymce,
    id: 'drift-tinymce-blocks',
    kind: 'wording',
    title: 'makes a heading',
    steps: `await openNotes(page);
      await page.getByRole('button', { name: 'Blocks' }).click();
      await page.getByText('Heading 2').click();
      const published = await publish(page);
      await expect(published.locator('h2')).toHaveText('Parcels ship daily');`,
    repair: [['spec', "'Blocks'", "'Block Paragraph'"]],
    plant: [disallow('h2')],
  },
  {
    ...tinymce,
    id: 'drift-tinymce-placeholder',
    kind: 'wording',
    history: 'branch',
    title: 'replaces a word',
    steps: `await openNotes(page);
      await page.getByRole('button', { name: 'Find and replace' }).click();
      await page.getByPlaceholder('Find').fill('daily');
      await page.getByPlaceholder('Replace with').fill('hourly');
      await page.getByRole('button', { name: 'Find', exact: true }).click();
      await page.getByRole('button', { name: 'Replace all' }).click();
      await expect(page.frameLocator('#notes_ifr').locator('p')).toHaveText('Parcels ship hourly');`,
    repair: [
      ['spec', "getByPlaceholder('Find')", "getByRole('textbox', { name: 'Find' })"],
      ['spec', 'getByPlaceholder', 'getByLabel'],
    ],
    plant: [['notes.js', "link code searchreplace', toolbar_mode", "link code',\n    toolbar_mode"]],
  },
  {
    ...tinymce,
    id: 'drift-tinymce-listbox',
    kind: 'role',
    history: 'committed',
    title: 'links to a new window',
    steps: `await openNotes(page);
      await page.getByRole('button', { name: 'Insert/edit link' }).click();
      await page.getByLabel('URL').fill('/reference');
      await page.getByRole('button', { name: 'Open link in...' }).click();
      await page.getByText('New window').click();
      await page.getByRole('button', { name: 'Save' }).click();
      const published = await publish(page);
      await expect(published.getByRole('link')).toHaveAttribute('target', '_blank');`,
    repair: [['spec', "'button', { name: 'Open", "'combobox', { name: 'Open"]],
    plant: [['notes.js', 'promotion: false,', "$&\n    valid_elements: 'p,a[href]',"]],
  },
  {
    ...swagger,
    id: 'bug-upgrade-and-wrong-server',
    kind: 'bug',
    history: 'committed',
    title: 'tracks a parcel',
    steps: `await page.goto('/reference');
      await page.click('.opblock-summary-get');
      await page.getByRole('button', { name: 'Try it out' }).click();
      await page.getByPlaceholder('id').fill('7');
      await page.getByRole('button', { name: 'Execute' }).click();
      await expect(page.locator('.live-responses-table')).toContainText('Leeds depot');`,
    change: [...swagger.change, ['openapi.json', '"url": "/api"', '"url": "/api/v2"']],
  },
  {
    ...tinymce,
    id: 'bug-upgrade-loses-a-button',
    kind: 'bug',
    title: 'can format a selection',
    steps: `await openNotes(page);
      await page.getByRole('button', { name: 'Font size' }).click();
      await page.getByText('18pt').click();
      const published = await publish(page);
      await expect(published.locator('span')).toBeVisible();`,
    given: [['notes.js', 'fontsizeselect fontsize', 'fontsizeselect']],
  },
  {
    ...tinymce,
    id: 'green-upgrade',
    kind: 'green',
    history: 'committed',
    title: 'makes text italic',
    steps: `await openNotes(page);
      await page.getByRole('button', { name: 'Italic' }).click();
      const published = await publish(page);
      await expect(published.locator('em')).toHaveText('Parcels ship daily');`,
  },
];
