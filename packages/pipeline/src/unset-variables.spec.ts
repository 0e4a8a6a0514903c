import type { Result } from '@stably/contracts';
import { expect, test } from 'vitest';
import { unsetVariables } from './unset-variables';

const NO_VALUE = 'Error: locator.fill: value: expected string, got undefined';

// prettier-ignore
test.each<[string, string, string, string[], string[]]>([
  ['in the statement', 'fill(process.env.PIN!);', NO_VALUE, ['PIN'], ['PIN']],
  ['behind a constant', "const pin = process.env['PIN'];\nfill(pin);", NO_VALUE, ['PIN'], ['PIN']],
  ['destructured', 'const { PIN: pin } = process.env;\nfill(pin);', NO_VALUE, ['PIN'], ['PIN']],
  ['in an imported table', "import { user } from './data';\nfill(user.pin);", NO_VALUE, ['PIN'], ['PIN']],
  ['in the base URL', "goto('/');", 'page.goto: Cannot navigate to invalid URL', ['SITE'], []],
  ['named by the error', "need('API_KEY');", 'Error: API_KEY is required', ['API_KEY'], []],
  ['read on the way', "{ fill(process.env.PIN ?? '');\nsee(); }", 'Timeout', [], ['PIN']],
  ['not one that is set', 'fill(process.env.KNOWN);', NO_VALUE, [], []],
  ['not one with a default', "fill(process.env.PIN ?? '1234');", NO_VALUE, [], []],
  ['not one that set-up assigns', "process.env.PIN = '1';\nfill(process.env.PIN);", NO_VALUE, [], []],
  ['not a code in an error', 'see();', 'Error: FIELD_EMPTY is missing', [], []],
])('%s', (_name, spec, message, blamed, read) => {
  const texts: Record<string, string> = {
    'a.spec.ts': spec,
    'data.ts': 'export const user = { name: process.env.NAME, pin: process.env.PIN };',
    'config.ts': 'const url = process.env.SITE;\nexport default { use: { baseURL: url } };',
  };
  const sources = { read: (file: string) => texts[file], resolve: () => 'data.ts' };
  const stack = [{ file: 'a.spec.ts', line: spec.split('\n').length, column: 1 }];
  const result = { errors: [{ message, stack }], findings: [], signals: [] } as unknown as Result;
  const code = { sources, files: ['a.spec.ts', 'data.ts'], config: 'config.ts', env: { KNOWN: '1' } };
  expect(unsetVariables(code, result)).toEqual({ blamed, read });
});
