// Gets a fresh clone ready: dependencies, the build, a Chromium and actionlint. It imports no package.
import { execFileSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { findActionlint, installActionlint } from './actionlint.mjs';
import { findChromium, installChromium } from './chromium.mjs';

const root = join(import.meta.dirname, '..');
const run = (command, ...args) => execFileSync(command, args, { cwd: root, stdio: 'inherit' });
const changedAt = (file) => (existsSync(join(root, file)) ? statSync(join(root, file)).mtimeMs : 0);

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json'))
  run('npm', 'ci', '--ignore-scripts');
run(process.execPath, 'tools/build.mjs');
if (!(await findChromium())) installChromium(run);
// The demo and the benchmarks lint no workflow.
if (!process.argv.includes('--no-actionlint') && !findActionlint()) installActionlint(run);
