import { expect, it } from 'vitest';
import { DiffReader, MOST_FILES_READ } from './diff-reader';

const view = (markup) => `export const View = () => (\n  <main>\n    ${markup}\n  </main>\n);\n`;

it('finds what the tests use in a diff that is too large to read whole', () => {
  const others = Array.from({ length: 1000 }, (_, n) => ({
    file: `other-${n}.tsx`,
    before: view(`<button>Add part${n}</button>`),
    after: view(`<button>Create part${n}</button>`),
  }));
  const reader = new DiffReader(() => [
    "page.getByRole('button', { name: 'Add invoice' }); page.getByTestId('refund'); page.getByTestId('total');",
  ]);
  const { renames, removed, hunks } = reader.read([
    ...others,
    {
      file: 'renamed.tsx',
      before: view('<button>Add invoice</button>'),
      after: view('<button>Create invoice</button>'),
    },
    { file: 'deleted.tsx', before: view('<a data-testid="refund">Back</a>'), after: undefined },
    {
      file: 'total.ts',
      before: 'export const total = (a, b) =>\n  a + b;\n',
      after: 'export const total = (a, b) =>\n  a - b;\n',
    },
  ]);
  expect(renames.at(-1)).toMatchObject({ before: 'Add invoice', after: 'Create invoice' });
  expect(removed.map(({ file }) => file)).toContain('deleted.tsx');
  expect(hunks.at(-1)).toMatchObject({ file: 'total.ts', logic: true });
  expect([new Set(hunks.map(({ file }) => file)).size, reader.cutFrom]).toEqual([MOST_FILES_READ, 1003]);
});
