import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { CONFIGURE_GLOBAL } from './protocol';
import { wrapConfig } from './suite';

const LOAD = `globalThis.${CONFIGURE_GLOBAL} = async (config) => ({ wrapped: { ...(await config) } });
import(process.argv[1]).then(async (module) => console.log(JSON.stringify(await module.default)));`;

it.each([
  ['mjs', 'export default { a: 1 } // end'],
  ['mjs', '\uFEFF// é\r\nexport default (\r\n\t{ a: 1 }\r\n);\r\n'],
  ['mjs', 'export default Promise.resolve({ a: 1 });'],
  ['mjs', 'const config = {};\nexport default config;\nconfig.a = 1;'],
  ['mjs', 'const b = 2, config = { a: 1 };\nexport { b, config as default };'],
  ['mjs', 'const config = { a: 1 };\nexport { config as "default" };'],
  ['mjs', "export { default } from './base.mjs';"],
  ['mjs', "export { named as default } from './base.mjs'"],
  ['cjs', 'module.exports = { a: 1 } // end'],
  ['cjs', 'exports.default = { a: 1 };'],
  ['cjs', 'exports.a = 1;'],
])('passes the export of an %s config through the preload: %j', (extension, text) => {
  const cwd = mkdtempSync(join(tmpdir(), 'stably-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const file = `./config.${extension}`;
  writeFileSync(join(cwd, 'base.mjs'), 'export const named = { a: 1 };\nexport default named;');
  writeFileSync(join(cwd, file), wrapConfig(file, text));
  const output = execFileSync(process.execPath, ['-e', LOAD, file], { cwd, encoding: 'utf8' });
  expect(JSON.parse(output)).toEqual({ wrapped: { a: 1 } });
});

it.each([
  ['export default {} satisfies Config;', 'const __config = {} satisfies Config;\n;export default'],
  ['export = define<A>({});', 'const __config = define<A>({});\n;export ='],
])('wraps TypeScript: %j', (text, expected) => {
  expect(wrapConfig('a.ts', text)).toBe(`${expected} globalThis.${CONFIGURE_GLOBAL}(__config);`);
});

it('names the line of a syntax error', () => {
  expect(() => wrapConfig('a.ts', '// é\nexport default { a b };')).toThrow('a.ts:2 does not parse.');
});
