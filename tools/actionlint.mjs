import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const PREFIX = join(import.meta.dirname, '../tmp/actionlint');
const BIN = join(PREFIX, 'bin');

function find(name, folders = process.env.PATH.split(delimiter)) {
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

/** The one on the PATH, else the one that `npm run setup` installed. */
export function findActionlint() {
  return find('actionlint') ?? find('actionlint', [BIN]);
}

/** conda-forge's build, with the shellcheck that it calls, else its makers' Go module. */
export function installActionlint(run) {
  if (find('micromamba')) {
    run(
      'micromamba',
      'create',
      '-y',
      '-q',
      '-p',
      PREFIX,
      '-c',
      'conda-forge',
      'actionlint>=1.7.12',
      'shellcheck',
    );
  } else if (find('go')) {
    run('env', `GOBIN=${BIN}`, 'go', 'install', 'github.com/rhysd/actionlint/cmd/actionlint@v1.7.12');
  } else {
    console.error(
      'The tests check workflows with actionlint, which is missing.\nPut actionlint on the PATH, or micromamba or Go to install it with, and run this again.',
    );
    process.exit(1);
  }
}

/** What actionlint has against the workflows of a git repository; empty if nothing. */
export function lintWorkflows(repository) {
  const program = findActionlint();
  if (!program) throw new Error('actionlint is missing. Run `npm run setup`.');
  const env = { ...process.env, PATH: [process.env.PATH, BIN].join(delimiter) };
  const { status, stdout, stderr } = spawnSync(program, ['-oneline'], {
    cwd: repository,
    env,
    encoding: 'utf8',
  });
  return status === 0 ? '' : `Exit code ${status}\n${stdout}${stderr}`;
}
