// Bundles the packages into dist/, and generates every schema from the zod definitions.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');
const dist = join(root, 'dist');
const common = {
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  logLevel: 'warning',
};
const commands = ['triage', 'fix', 'validate'];

rmSync(dist, { recursive: true, force: true });
await Promise.all([
  build({
    ...common,
    format: 'esm',
    splitting: true,
    packages: 'external',
    entryPoints: {
      'apply-results': 'packages/nx-plugin/src/apply-results.ts',
      init: 'packages/nx-plugin/src/generators/init/generator.ts',
      schemas: 'packages/nx-plugin/src/schemas.ts',
      ...Object.fromEntries(
        commands.map((name) => [name, `packages/nx-plugin/src/executors/${name}/executor.ts`]),
      ),
    },
  }),
  // Every Nx command loads the plugin, so it shares no chunk with the pipeline.
  build({
    ...common,
    format: 'esm',
    external: ['./apply-results.js'],
    entryPoints: { plugin: 'packages/nx-plugin/src/plugin.ts' },
  }),
  // These load in each of Playwright's processes, or on each hash, so they carry only the code that they use.
  build({
    ...common,
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    entryPoints: {
      preload: 'packages/playwright/src/entries/preload.ts',
      reporter: 'packages/playwright/src/entries/reporter.ts',
      hold: 'packages/playwright/src/entries/hold.ts',
      'print-cache-key': 'packages/workspace/src/print-cache-key.ts',
    },
  }),
]);

const { generatedFiles } = await import(pathToFileURL(join(dist, 'schemas.js')));
for (const [file, content] of Object.entries(generatedFiles())) {
  mkdirSync(join(dist, file, '..'), { recursive: true });
  writeFileSync(
    join(dist, file),
    typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`,
  );
}
rmSync(join(dist, 'schemas.js'));
