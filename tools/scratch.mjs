// Scratch Nx workspaces with the packed plugin installed, for the demo, the end-to-end tests and the benchmarks.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { findChromium } from './chromium.mjs';

export const repository = join(import.meta.dirname, '..');
export const SHOP = join(repository, 'e2e/workspace');

/** Packs the plugin and installs it, outside the checkout, beside a template's dependencies. Answers with the folder. */
export function installPacked(template) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'stably-installed-')));
  const npm = (cwd, ...args) =>
    execFileSync('npm', [...args, '--ignore-scripts', '--loglevel=error'], { cwd, encoding: 'utf8' });
  const tarball = npm(repository, 'pack', '--pack-destination', folder).trim().split('\n').at(-1);
  cpSync(join(template, 'package.json'), join(folder, 'package.json'));
  npm(folder, 'install', '--prefer-offline', '--save-dev', `stably@file:${tarball}`);
  return folder;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export class Scratch {
  /** A committed copy of the template. Its path has a space in it, as people's do. */
  static async create(template, installed) {
    const scratch = new Scratch();
    scratch.home = realpathSync(mkdtempSync(join(tmpdir(), 'stably-scratch-')));
    scratch.root = join(scratch.home, 'my workspace');
    cpSync(template, scratch.root, { recursive: true });
    if (installed) symlinkSync(join(installed, 'node_modules'), join(scratch.root, 'node_modules'));
    scratch.port = await freePort();
    scratch.env = {
      ...Object.fromEntries(
        Object.entries(process.env).filter(
          ([name]) => !/^(ANTHROPIC_|NX_|VITEST|npm_|GITHUB_|CI$|NODE_ENV$|BASE_URL$)/.test(name),
        ),
      ),
      NX_DAEMON: 'false',
      NX_NO_CLOUD: 'true',
      NX_TUI: 'false',
      NX_CACHE_DIRECTORY: join(scratch.home, 'cache'),
      APP_PORT: String(scratch.port),
      CHROMIUM_PATH: await findChromium(),
    };
    scratch.write('.gitignore', 'node_modules\n.nx\ntest-results\n.env\n');
    scratch.git('init', '-q', '-b', 'main');
    scratch.commit('Start');
    return scratch;
  }

  /** A fresh clone at another path, with the same dependencies. It is removed with this one. */
  clone(remote) {
    const clone = Object.assign(new Scratch(), this, { root: mkdtempSync(join(this.home, 'clone-')) });
    this.git('clone', '-q', remote, clone.root);
    symlinkSync(realpathSync(this.path('node_modules')), clone.path('node_modules'));
    return clone;
  }

  path(file) {
    return join(this.root, file);
  }

  read(file) {
    return readFileSync(this.path(file), 'utf8');
  }

  write(file, text) {
    mkdirSync(dirname(this.path(file)), { recursive: true });
    writeFileSync(this.path(file), text);
  }

  /** Replaces every occurrence, and insists that there is one. */
  replace(file, before, after) {
    const text = this.read(file);
    const replaced = text.replaceAll(before, () => after);
    if (replaced === text) throw new Error(`${file} does not hold ${before}`);
    this.write(file, replaced);
  }

  git(...args) {
    const identity = [
      '-c',
      'user.name=stably',
      '-c',
      'user.email=stably@example.invalid',
      '-c',
      'commit.gpgsign=false',
    ];
    return execFileSync('git', [...identity, ...args], { cwd: this.root, encoding: 'utf8' });
  }

  /** Every file that git does not ignore. */
  files() {
    return this.git('ls-files', '-z', '--cached', '--others', '--exclude-standard')
      .split('\0')
      .filter(Boolean);
  }

  commit(message) {
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', message);
  }

  /** Starts one of the installed programs. `done` gives its exit code and all that it printed. */
  start(program, args, { env, show } = {}) {
    const child = spawn(this.path(`node_modules/.bin/${program}`), args, {
      cwd: this.root,
      env: { ...this.env, ...env },
      stdio: show ? 'inherit' : ['ignore', 'pipe', 'pipe'],
      detached: !show,
    });
    const running = { child, output: '' };
    for (const stream of [child.stdout, child.stderr])
      stream?.on('data', (chunk) => (running.output += chunk));
    running.done = once(child, 'close').then(([code]) => ({
      code,
      output: stripVTControlCharacters(running.output),
    }));
    return running;
  }

  nx(args, options) {
    return this.start('nx', typeof args === 'string' ? args.split(' ') : args, options).done;
  }

  stably(args, options) {
    return this.start('stably', args.split(' '), options).done;
  }

  report(project) {
    const file = `.stably/projects/${project}/report.json`;
    return existsSync(this.path(file)) ? JSON.parse(this.read(file)) : undefined;
  }

  remove() {
    rmSync(this.home, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** The command lines of the processes that were started for this workspace. Nx's plugin workers time out by themselves. */
export function processesOf(workspace) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const ours = readFileSync(`/proc/${pid}/environ`, 'utf8').includes(workspace.home);
      const command = ours && readFileSync(`/proc/${pid}/cmdline`, 'utf8');
      return command && !command.includes('plugin-worker') ? command : [];
    } catch {
      return [];
    }
  });
}
