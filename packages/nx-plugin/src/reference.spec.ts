import { expect, test } from 'vitest';
import { referencePage } from './reference';

test('docs/reference.md is what the schemas say', async () => {
  await expect(referencePage()).toMatchFileSnapshot('../../../docs/reference.md');
});
