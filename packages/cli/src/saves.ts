import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isWithin } from '@stably/contracts';
import { Repository } from '@stably/workspace';
import { watch, type FSWatcher } from 'chokidar';
import { fromRoot } from './invocation';

const NEVER_SOURCE =
  /(^|\/)(\.git|\.stably|\.nx|node_modules|test-results|test-output|(playwright|blob)-report)(\/|$)|\.(log|pid|tsbuildinfo)$/;
/** Unless git tracks the file: a route may be called `build`. */
const OUTPUT = /(^|\/)(dist|build|out|coverage|tmp|\.[^/]+)\//;
const SOURCE = /\.([cm]?[jt]sx?|html|vue|svelte|astro|s?css)$/;

/** The files that the user saved: not what git ignores, tools write, or is written again as it was. */
export class Saves {
  private readonly touched = new Set<string>();
  private readonly contents = new Map<string, string>();
  private readonly existed: Set<string>;
  private writtenInLastRun: string[] = [];

  private constructor(
    private readonly root: string,
    private readonly watcher: FSWatcher,
    files: string[],
  ) {
    this.existed = new Set(files);
  }

  static async watch(root: string, touched: () => void, fault: (error: unknown) => void): Promise<Saves> {
    const repository = await Repository.open(root);
    const [ignored, files] = await Promise.all([repository.ignored(), repository.files(['.'])]);
    const watcher = watch(root, {
      ignoreInitial: true,
      followSymlinks: false,
      ignored(path) {
        const file = fromRoot(root, path);
        return NEVER_SOURCE.test(file) || ignored.some((entry) => isWithin(entry, file));
      },
    });
    const saves = new Saves(root, watcher, files);
    watcher.on('error', fault).on('all', (event, path) => {
      if (event.endsWith('Dir')) return;
      saves.touched.add(fromRoot(root, path));
      touched();
    });
    await once(watcher, 'ready');
    return saves;
  }

  /** Takes what these files hold now for no news. */
  accept(files: string[]): void {
    for (const file of files) this.contents.set(file, this.digestOf(file));
  }

  /** Data that changes in two runs in a row is the app's own, such as its database, and would never let us rest. */
  endOfRun(): void {
    const written = [...this.touched].filter((file) => !SOURCE.test(file) && !this.isAccepted(file));
    this.accept(written.filter((file) => this.writtenInLastRun.includes(file)));
    this.writtenInLastRun = written;
  }

  /** Those since the last call. */
  async take(): Promise<string[]> {
    const touched = [...this.touched];
    this.touched.clear();
    if (touched.length === 0) return [];
    const repository = await Repository.open(this.root);
    const [listed, { untracked }] = await Promise.all([repository.files(['.']), repository.uncommitted()]);
    const output = new Set(untracked.filter((file) => OUTPUT.test(file) || /(\.sw[a-p]|~)$/.test(file)));
    for (const file of listed) this.existed.add(file);
    for (const file of output) this.existed.delete(file);
    const saved = touched.filter((file) => this.existed.has(file) && !this.isAccepted(file));
    this.accept(saved);
    return saved;
  }

  close(): Promise<void> {
    return this.watcher.close();
  }

  private isAccepted(file: string): boolean {
    return this.contents.get(file) === this.digestOf(file);
  }

  private digestOf(file: string): string {
    try {
      return createHash('sha256')
        .update(readFileSync(join(this.root, file)))
        .digest('hex');
    } catch {
      return 'deleted';
    }
  }
}
