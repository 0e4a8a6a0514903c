import { execFileSync, spawnSync } from 'node:child_process';
import { posix, resolve } from 'node:path';
import { StablyError, unique } from '@stably/contracts';
import { simpleGit, type SimpleGit } from 'simple-git';

/** Few enough for a command line. */
const FOLDERS_AT_ONCE = 100;

/** Read-only questions to git. Paths are relative to the workspace root, which may be below git's. */
export class Repository {
  private constructor(
    private readonly root: string,
    private readonly git: SimpleGit,
    readonly head: string,
    readonly shallow: boolean,
  ) {}

  static async open(root: string): Promise<Repository> {
    // Without the first setting, `git diff` rewrites the user's index.
    const git = simpleGit({
      baseDir: root,
      config: ['diff.autoRefreshIndex=false', 'core.quotePath=false'],
      allowConfig: ['diff.autoRefreshIndex'],
    });
    // simple-git waits 50 ms after a command that printed nothing, though its output has ended.
    git.outputHandler((_, stdout) => stdout.once('end', () => stdout.emit('data', Buffer.alloc(0))));
    const facts = await git
      .raw('rev-parse', '--is-shallow-repository', '--revs-only', 'HEAD')
      .catch((error: Error) => {
        throw new StablyError(
          `${root} is not in a usable git repository.`,
          `stably reads the app's history to tell a change from a bug. Git said: ${error.message.trim().split('\n')[0]}`,
          'Run `git init` and commit the workspace while its tests pass.',
        );
      });
    const [shallow, head] = facts.split('\n');
    if (!head) {
      throw new StablyError(
        'The git repository has no commits.',
        "stably reads the app's history to tell a change from a bug.",
        'Commit the workspace while its tests pass.',
      );
    }
    return new Repository(root, git, head, shallow === 'true');
  }

  /** Undefined on a detached HEAD. */
  branch(): Promise<string | undefined> {
    return this.answer('symbolic-ref', '--quiet', '--short', 'HEAD');
  }

  /** The files that differ between two commits, each with its blob id in both. Undefined where either is unknown here. */
  async blobsBetween(from: string, to: string): Promise<Map<string, [string, string]> | undefined> {
    const options = ['--raw', '-z', '--no-abbrev', '--no-renames', '--relative', '--end-of-options'];
    const fields = await this.list('diff', ...options, from, to, '--').catch(() => undefined);
    const blobsOf = (entry = ''): [string, string] =>
      entry
        .split(' ')
        .slice(2, 4)
        .map((id) => id.replace(/^0+$/, '')) as [string, string];
    return (
      fields &&
      new Map(fields.flatMap((file, at) => (at % 2 ? [[file, blobsOf(fields[at - 1])] as const] : [])))
    );
  }

  /** The blob ids that a commit has for these files; empty for one that it lacks. */
  blobsAt(commit: string, files: string[]): string[] {
    // Asked for each file, git would read all the folders above it again.
    const folders = unique(files.map((file) => `./${posix.dirname(file)}/`));
    const blobs = new Map<string, string>();
    while (folders.length > 0) {
      const args = ['ls-tree', '-z', '--end-of-options', commit, '--', ...folders.splice(0, FOLDERS_AT_ONCE)];
      // A commit that is not there, such as the parent of the first, has no files.
      const { stdout, error } = spawnSync('git', args, {
        cwd: this.root,
        encoding: 'utf8',
        maxBuffer: Infinity,
      });
      if (error) throw error;
      for (const [, blob, file] of stdout.matchAll(/\d+ blob (\w+)\t([^\0]+)\0/g))
        blobs.set(`${file}`, `${blob}`);
    }
    return files.map((file) => blobs.get(file) ?? '');
  }

  /** The blob ids that these files would get if they were committed now. */
  blobsOnDisk(files: string[]): string[] {
    const paths = files.map((file) => resolve(this.root, file));
    return this.answerTo(['hash-object', '--stdin-paths'], paths).toString().match(/\w+/g) ?? [];
  }

  commit(name: string): Promise<string | undefined> {
    return this.answer('rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`);
  }

  async forkPoint(name: string): Promise<string | undefined> {
    const commit = await this.commit(name);
    return commit && this.answer('merge-base', commit, 'HEAD');
  }

  /** What differs between a commit and the working tree, untracked files included. `from` is a moved file's old path. */
  async changedSince(commit: string, folders: string[]): Promise<{ file: string; from: string }[]> {
    const [tracked, untracked] = await Promise.all([
      this.list('diff', '--name-status', '-z', '-M', '--relative', commit, '--', ...literal(folders)),
      this.list('ls-files', '-z', '--others', '--exclude-standard', '--', ...literal(folders)),
    ]);
    return [...untracked.map((file) => ({ file, from: file })), ...pathsOf(tracked)];
  }

  /** What differs between HEAD and the working tree. */
  async uncommitted(): Promise<{ tracked: string[]; untracked: string[] }> {
    const [tracked, untracked] = await Promise.all([
      this.list('diff', '--name-only', '-z', '--no-renames', '--relative', this.head, '--'),
      this.list('ls-files', '-z', '--others', '--exclude-standard'),
    ]);
    return { tracked, untracked };
  }

  /** The files that a commit changed or moved, without those that it added or deleted. */
  async modifiedIn(commit: string, folders: string[]): Promise<{ file: string; from: string }[]> {
    const options = ['--name-status', '-z', '-M', '--relative', '--diff-filter=MR'];
    return pathsOf(await this.list('diff', ...options, `${commit}^`, commit, '--', ...literal(folders)));
  }

  /** The newest commits in these folders that no stop has in its history. Neither merges nor a root commit. */
  async commitsAfter(stops: string[], folders: string[], limit: number): Promise<string[]> {
    const options = [`-n${limit}`, '--topo-order', '--min-parents=1', '--no-merges'];
    const log = await this.answer(
      'rev-list',
      ...options,
      'HEAD',
      '--not',
      ...stops,
      '--',
      ...literal(folders),
    );
    return log?.split('\n') ?? [];
  }

  /** For each line of a file, the commit that wrote it. Undefined where none has. */
  async blame(file: string): Promise<(string | undefined)[]> {
    const output = await this.answer('blame', '--porcelain', '-w', '--', file);
    const commits = output?.match(/^[0-9a-f]{40,}(?= \d+ \d+)/gm) ?? [];
    return commits.map((commit) => (/^0+$/.test(commit) ? undefined : commit));
  }

  async isIgnored(file: string): Promise<boolean> {
    return (await this.answer('check-ignore', '--', file)) !== undefined;
  }

  async messagesSince(commit: string): Promise<string> {
    return (await this.answer('log', '-n20', '--format=%h %s%n%b', `${commit}..HEAD`)) ?? '';
  }

  files(folders: string[]): Promise<string[]> {
    return this.list(
      'ls-files',
      '-z',
      '--cached',
      '--others',
      '--exclude-standard',
      '--',
      ...literal(folders),
    );
  }

  /** What git ignores, down to the first ignored name of each path. */
  async ignored(): Promise<string[]> {
    const paths = await this.list(
      'ls-files',
      '-z',
      '--others',
      '--ignored',
      '--exclude-standard',
      '--directory',
    );
    // Git also lists a folder that holds nothing but ignored files, just before those files.
    return paths
      .filter((path, at) => !(path.endsWith('/') && paths[at + 1]?.startsWith(path)))
      .map((path) => path.replace(/\/$/, ''));
  }

  async objectFolder(): Promise<string> {
    return resolve(this.root, (await this.git.raw('rev-parse', '--git-path', 'objects')).trim());
  }

  /** The newest commits that changed how often `text` occurs, with the files in which they did. */
  async commitsTouching(
    text: string,
    folders: string[],
    limit: number,
  ): Promise<{ commit: string; files: string[] }[]> {
    const format = ['--format=%x01%H', '--name-only', '--relative'];
    const log = await this.git.raw('log', `-S${text}`, `-n${limit}`, ...format, '--', ...literal(folders));
    return log
      .split('\x01')
      .slice(1)
      .map((entry) => {
        const [commit = '', ...files] = entry.split('\n').filter(Boolean);
        return { commit, files };
      });
  }

  /** The lines of the working tree that hold `text`. */
  async linesWith(text: string, folders: string[]): Promise<{ file: string; text: string }[]> {
    const found = await this.answer(
      'grep',
      '--no-line-number',
      '--no-column',
      '--no-color',
      '--no-full-name',
      '-z',
      '-I',
      '-F',
      '--untracked',
      '-e',
      text,
      '--',
      ...literal(folders),
    );
    return (found?.split('\n') ?? []).map((row) => {
      const [file = '', line = ''] = row.split('\0');
      return { file, text: line };
    });
  }

  /** The environment variables that the code in these paths reads by name. */
  async variablesIn(paths: string[]): Promise<string[]> {
    const pattern = `env(\\??\\.|\\[['"])[A-Za-z_][A-Za-z0-9_]*`;
    const found = await this.answer(
      'grep',
      '--no-line-number',
      '--no-color',
      '-hoIE',
      '--untracked',
      '-e',
      pattern,
      '--',
      ...literal(paths),
    );
    return [...new Set(found?.match(/\w+$/gm))].sort();
  }

  /** Files as a commit has them, from one process however many they are. */
  read(commit: string, files: string[]): (string | undefined)[] {
    const blobs = this.blobsAt(commit, files);
    const output = this.answerTo(['cat-file', '--batch', '--buffer'], blobs.filter(Boolean));
    let at = 0;
    return blobs.map((blob) => {
      if (!blob) return undefined;
      const start = output.indexOf('\n', at) + 1;
      const size = /^[0-9a-f]+ \w+ (\d+)\n$/.exec(output.toString('utf8', at, start))?.[1];
      at = size ? start + Number(size) + 1 : start;
      return size ? output.toString('utf8', start, at - 1) : undefined;
    });
  }

  /** simple-git cannot write to git's input. */
  private answerTo(args: string[], lines: string[]): Buffer {
    if (lines.length === 0) return Buffer.alloc(0);
    return execFileSync('git', args, { cwd: this.root, input: `${lines.join('\n')}\n`, maxBuffer: Infinity });
  }

  private async list(...args: string[]): Promise<string[]> {
    return (await this.git.raw(args)).split('\0').filter(Boolean);
  }

  /** For commands whose failure means "none". */
  private async answer(...args: string[]): Promise<string | undefined> {
    return (await this.git.raw(args).catch(() => '')).trim() || undefined;
  }
}

/** Reads the fields of `--name-status -z`. */
function pathsOf(fields: string[]): { file: string; from: string }[] {
  const paths = [];
  for (let at = 0; at < fields.length;) {
    const moved = fields[at++]?.startsWith('R');
    const from = fields[at++] ?? '';
    paths.push({ from, file: moved ? (fields[at++] ?? '') : from });
  }
  return paths;
}

function literal(paths: string[]): string[] {
  return paths.map((path) => `:(literal)${path}`);
}
