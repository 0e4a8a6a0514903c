import {
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { StablyError } from '@stably/contracts';
import { onExit } from 'signal-exit';
import type { Repository } from './git';
import { isDenied, realFile } from './path-policy';

/** Ignored by git and made from the sources. Leaving these out means that no stale build can be served. */
const DERIVED =
  /^(dist|build|out|out-tsc|target|tmp|coverage|test-(results|output)|(playwright|blob)-report|\.(angular|astro|cache|next|nuxt|output|parcel-cache|react-router|svelte-kit|swc|turbo|vite))$|\.(log|tsbuildinfo)$/;
const NEVER_COPIED =
  /^(\.stably(?!\/(baselines|fingerprints))|\.nx\/(cache|workspace-data))(\/|$)|(^|\/)\.git$/;
/** The other hidden entries of node_modules are caches. */
const INSTALLED = /^[^.]|^\.(bin|pnpm|store|bun|prisma|package-lock\.json|modules\.yaml|yarn-state\.yml)$/;
const LARGEST_IGNORED = { files: 2000, bytes: 100_000_000 };

export interface ScratchCopy {
  root: string;
  remove(): void;
}

/** Copies the working tree to a temporary folder. `files` replaces paths, or with undefined deletes them. */
export async function copyWorkspace(
  root: string,
  repository: Repository,
  files: ReadonlyMap<string, string | undefined>,
): Promise<ScratchCopy> {
  const [listed, ignored, objects] = await Promise.all([
    repository.files(['.']),
    repository.ignored(),
    repository.objectFolder(),
  ]);
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'stably-trial-')));
  const removeHome = (): void => rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  const forget = onExit(removeHome);
  const remove = (): void => {
    forget();
    removeHome();
  };
  try {
    const copier = new Copier(realpathSync(root), join(home, basename(root)));
    for (const file of listed) copier.copy(file.replace(/\/$/, ''));
    for (const file of ignored) copier.copyIgnored(file);
    for (const folder of ['baselines', 'fingerprints']) copier.copy(`.stably/${folder}`);
    for (const [file, text] of files) copier.override(file, text);
    // Builds ask git for the commit. This repository borrows the user's objects and shares nothing else.
    mkdirSync(join(copier.to, '.git/refs'), { recursive: true });
    copier.override('.git/objects/info/alternates', `${objects}\n`);
    copier.override('.git/HEAD', `${repository.head}\n`);
    return { root: copier.to, remove };
  } catch (error) {
    remove();
    throw new StablyError(
      'The workspace could not be copied for a trial.',
      (error as Error).message,
      `Make sure that its files can be read and that ${tmpdir()} has room.`,
    );
  }
}

class Copier {
  constructor(
    private readonly from: string,
    readonly to: string,
  ) {}

  copy(file: string): void {
    const source = join(this.from, file);
    const stats = lstatSync(source, { throwIfNoEntry: false });
    if (!stats || NEVER_COPIED.test(file)) return;
    if (basename(file) === 'node_modules') this.mirror(file);
    else if (stats.isSymbolicLink()) this.link(file, this.targetOf(file));
    else if (stats.isDirectory()) for (const name of readdirSync(source)) this.copy(`${file}/${name}`);
    // A lockfile is no secret, and a link would let a server command's install rewrite the user's.
    else if (isDenied(file) && !/lock|shrinkwrap/.test(basename(file))) this.link(file, source);
    else if (stats.isFile()) this.duplicate(file);
  }

  /** Generated code is copied, since its relative imports would lead from a link back to the real tree. */
  copyIgnored(file: string): void {
    if (NEVER_COPIED.test(file) || DERIVED.test(basename(file))) return;
    const source = join(this.from, file);
    if (basename(file) === '.nx') this.copy('.nx/installation');
    else if (basename(file) === 'node_modules' || fits(source, { ...LARGEST_IGNORED })) this.copy(file);
    else this.link(file, source);
  }

  override(file: string, text: string | undefined): void {
    let folder = dirname(join(this.to, file));
    while (!existsSync(folder)) folder = dirname(folder);
    if (realFile(this.to, folder) === undefined) throw new Error(`${file} leads outside the copy.`);
    const mode = statSync(join(this.to, file), { throwIfNoEntry: false })?.mode;
    const path = this.vacate(file);
    if (text !== undefined) writeFileSync(path, text, { mode });
  }

  /** A node_modules of links to the installed packages, so that the caches which tools keep there are its own. */
  private mirror(folder: string): void {
    if (!existsSync(join(this.from, folder))) return;
    for (const entry of readdirSync(join(this.from, folder), { withFileTypes: true })) {
      const [file, source] = [`${folder}/${entry.name}`, join(this.from, folder, entry.name)];
      if (!INSTALLED.test(entry.name)) continue;
      if (entry.isSymbolicLink()) this.link(file, this.targetOf(file));
      else if (/^(@|\.bin$)/.test(entry.name)) this.mirror(file);
      else if (entry.isFile()) this.duplicate(file);
      else this.link(file, source);
    }
  }

  /** Where a link of the real tree should lead in the copy: to the copy for the workspace's own files. */
  private targetOf(link: string): string {
    const source = join(this.from, link);
    const real = realFile(this.from, link);
    if (real !== undefined) return join(/(^|\/)node_modules\//.test(real) ? this.from : this.to, real);
    const target = resolve(realpathSync(dirname(source)), readlinkSync(source));
    const isOwn = !existsSync(source) && target.startsWith(this.from + sep);
    return isOwn ? join(this.to, relative(this.from, target)) : target;
  }

  private duplicate(file: string): void {
    copyFileSync(join(this.from, file), this.vacate(file), constants.COPYFILE_FICLONE);
  }

  private link(file: string, target: string): void {
    const isFolder = statSync(join(this.from, file), { throwIfNoEntry: false })?.isDirectory();
    symlinkSync(target, this.vacate(file), isFolder ? 'junction' : 'file');
  }

  private vacate(file: string): string {
    const path = join(this.to, file);
    mkdirSync(dirname(path), { recursive: true });
    rmSync(path, { force: true });
    return path;
  }
}

function fits(path: string, room: typeof LARGEST_IGNORED): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  room.files -= 1;
  room.bytes -= stats?.size ?? 0;
  if (room.files < 0 || room.bytes < 0) return false;
  return !stats?.isDirectory() || readdirSync(path).every((name) => fits(join(path, name), room));
}
