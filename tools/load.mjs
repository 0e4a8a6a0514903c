import { createRequire } from 'node:module';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { buildSync } from 'esbuild';

/** What a file of `packages/` exports. */
export function load(file) {
  const { outputFiles } = buildSync({
    entryPoints: [join(import.meta.dirname, '../packages', file)],
    bundle: true,
    platform: 'node',
    write: false,
  });
  const module = {};
  compileFunction(outputFiles[0].text, ['module', 'require'])(module, createRequire(import.meta.url));
  return module.exports;
}
