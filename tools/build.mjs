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
const cliEntries = (...names) =>
  Object.fromEntries(names.map((name) => [`cli-${name}`, `packages/cli/src/${name}.ts`]));
const cliOnDemand = {
  name: 'cli-on-demand',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\// }, ({ kind, path }) =>
      kind === 'dynamic-import' ? { path: `./cli-${path.slice(2)}.js`, external: true } : undefined,
    ),
};

rmSync(dist, { recursive: true, force: true });
await Promise.all([
  build({
    ...common,
    format: 'esm',
    splitting: true,
    packages: 'external',
    // Code that reads stacks runs here and in the CommonJS bundles.
    define: { __dirname: 'import.meta.dirname' },
    entryPoints: {
      init: 'packages/nx-plugin/src/generators/init/generator.ts',
      ci: 'packages/nx-plugin/src/generators/ci/generator.ts',
      ...cliEntries('choose', 'dashboard', 'faults', 'pr', 'repair', 'selection', 'watch'),
      action: 'packages/cli/src/action/main.ts',
      schemas: 'packages/nx-plugin/src/schemas.ts',
      ...Object.fromEntries(
        commands.map((name) => [name, `packages/nx-plugin/src/executors/${name}/executor.ts`]),
      ),
    },
  }),
  build({
    ...common,
    platform: 'browser',
    target: 'es2023',
    format: 'esm',
    minify: true,
    jsx: 'automatic',
    jsxImportSource: 'preact',
    // Only code of the contracts that the page leaves out imports them.
    external: ['node:*'],
    entryPoints: [
      { in: 'packages/dashboard/src/browser/main.tsx', out: 'dashboard/main' },
      { in: 'packages/dashboard/src/browser/styles.css', out: 'dashboard/main' },
    ],
  }),
  // Every Nx command loads the plugin, so it shares no chunk with the pipeline.
  build({
    ...common,
    format: 'esm',
    external: ['./apply-results.js'],
    entryPoints: { plugin: 'packages/nx-plugin/src/plugin.ts' },
  }),
  // A shared chunk holds whole packages, which would double the time that these take to start.
  build({
    ...common,
    format: 'esm',
    packages: 'external',
    define: { __dirname: 'import.meta.dirname' },
    plugins: [cliOnDemand],
    entryPoints: {
      'apply-results': 'packages/nx-plugin/src/apply-results.ts',
      cli: 'packages/cli/src/main.ts',
      ...cliEntries('flags', 'init', 'runs', 'settings', 'test'),
    },
  }),
  // These load in each of Playwright's processes, or on each hash, so they carry only the code that they use.
  build({
    ...common,
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    // Two have binaries, which cannot be bundled. All three load only on demand.
    external: ['oxc-parser', 'oxc-resolver', '@anthropic-ai/sdk'],
    // jsonc-parser's `main` cannot be bundled.
    mainFields: ['module', 'main'],
    define: { 'import.meta.url': '__fileUrl' },
    banner: { js: "'use strict';const __fileUrl = require('node:url').pathToFileURL(__filename).href;" },
    entryPoints: {
      preload: 'packages/playwright/src/entries/preload.ts',
      reporter: 'packages/playwright/src/entries/reporter.ts',
      recorder: 'packages/runs/src/entries/reporter.ts',
      test: 'packages/inline/src/entries/test.ts',
      counsel: 'packages/inline/src/entries/counsel.ts',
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
