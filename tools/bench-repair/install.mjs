// The workspaces that cases start from. Installs are cached between runs; the plugin and the apps are always fresh.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { repository, Scratch } from '../scratch.mjs';

export const DRIFT = { 'swagger-ui-dist': ['4.19.1', '5.36.0'], tinymce: ['5.10.9', '7.9.3'] };
const NX = ['nx', '@nx/react', '@nx/js', '@nx/web', '@nx/workspace', '@nx/playwright'];
const PACKAGES = [
  ...NX.map((name) => `${name}@24.0.6`),
  ...['typescript@6.0.3', '@playwright/test@1.66.1', 'esbuild@0.28.2', 'vue@3.5.49', 'vue-router@4.6.5'],
  ...Object.entries(DRIFT).flatMap(([name, versions]) =>
    versions.map((version) => `${name}-${version}@npm:${name}@${version}`),
  ),
];
// The app's own generator would download browsers, so its e2e project comes from Playwright's generator.
const GENERATORS = [
  '@nx/react:app apps/nursery --bundler=vite --e2eTestRunner=none --style=css --routing --unitTestRunner=none',
  '@nx/react:library libs/ui --bundler=none --importPath=@acme/ui --no-component --unitTestRunner=none',
  '@nx/js:library libs/e2e-kit --bundler=none --importPath=@acme/e2e-kit --unitTestRunner=none',
  '@nx/playwright:configuration --project=nursery-e2e --directory=src --skipInstall --webServerCommand=true --webServerAddress=http://127.0.0.1:4200',
];

const workspaces = join(import.meta.dirname, 'workspaces');
const recipe = createHash('sha256')
  .update([...PACKAGES, ...GENERATORS].join())
  .digest('hex')
  .slice(0, 12);
export const installed = join(realpathSync(tmpdir()), `stably-bench-repair-${recipe}`);

const env = { ...process.env, NX_DAEMON: 'false', NX_NO_CLOUD: 'true', npm_config_ignore_scripts: 'true' };
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
const npmInstall = (cwd, ...args) => run(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', ...args);

/** Runs Nx's generators once. All three apps share the resulting node_modules. */
export function install() {
  const stamp = join(installed, 'node_modules/.generated');
  if (existsSync(stamp)) return;
  console.error(`Generating the React workspace in ${installed}`);
  rmSync(installed, { recursive: true, force: true });
  mkdirSync(installed);
  writeFileSync(join(installed, 'package.json'), '{ "name": "@acme/source", "private": true }');
  writeFileSync(join(installed, 'nx.json'), '{ "defaultBase": "main", "analytics": false }');
  npmInstall(installed, '--save-dev', '--save-exact', ...PACKAGES);
  mkdirSync(join(installed, 'apps/nursery-e2e'), { recursive: true });
  writeFileSync(join(installed, 'apps/nursery-e2e/project.json'), '{ "name": "nursery-e2e" }');
  for (const generator of GENERATORS)
    run(installed, 'node_modules/.bin/nx', 'g', ...generator.split(' '), '--linter=none', '--no-interactive');
  writeFileSync(stamp, '');
}

export function installPlugin() {
  const packed = run(repository, 'npm', 'pack', '--pack-destination', installed);
  rmSync(join(installed, 'node_modules/stably'), { recursive: true, force: true });
  npmInstall(installed, '--no-save', `stably@file:${packed.trim().split('\n').at(-1)}`);
}

/** Writes an app's workspace into `folder`. */
export function writeTemplate(app, folder) {
  if (app === 'nursery') {
    const left = /^(node_modules|\.nx|playwright\.config\.mts|example\.spec\.ts|nx-welcome\.tsx|.*\.tgz)$/;
    cpSync(installed, folder, { recursive: true, filter: (path) => !left.test(basename(path)) });
  }
  for (const layer of ['common', app]) cpSync(join(workspaces, layer), folder, { recursive: true });
  // A real upgrade shows in the lockfile as well as in package.json.
  if (app === 'portal') npmInstall(folder, '--package-lock-only');
}

/** Runs the plugin's own set-up on a template, as a user would. */
export async function initTemplate(folder) {
  const workspace = await Scratch.create(folder, installed);
  try {
    const { code, output } = await workspace.nx('g stably:init');
    if (code !== 0) throw new Error(output);
    for (const file of workspace.files()) cpSync(workspace.path(file), join(folder, file));
  } finally {
    workspace.remove();
  }
}
