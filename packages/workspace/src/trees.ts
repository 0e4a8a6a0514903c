import { statSync } from 'node:fs';
import { join } from 'node:path';
import { isWithin, unique, type Tree } from '@stably/contracts';
import type { Repository } from './git';
import { isDenied } from './path-policy';

/** Nothing that an app or a test is built from. */
const INERT = /(^|\/)\.(stably|nx|github)\/|(^|\/)(README|CHANGELOG|STABLY)\.md$|^stably\.yaml$/;
/** What tools and CI jobs leave about, where nobody told git to ignore it. */
const LITTER =
  /(^|\/)(node_modules|test-results|test-output|(playwright|(all-)?blob|html)-reports?)\/|\.(log|zip|tgz|patch|diff)$|^[^/]*(?<!\.([cm]?[jt]sx?|html|css))$/;

export async function treeOf(root: string, repository: Repository): Promise<Tree> {
  const { tracked, untracked } = await repository.uncommitted();
  const files = [...tracked, ...untracked.filter((file) => !LITTER.test(file) && !isDenied(file))].filter(
    (file) => !INERT.test(file) && !file.includes('\n'),
  );
  const present = files.filter((file) => statSync(join(root, file), { throwIfNoEntry: false })?.isFile());
  const onDisk = new Map(repository.blobsOnDisk(present).map((blob, at) => [present[at], blob]));
  const committed = repository.blobsAt(repository.head, files);
  const entries = files.map((file) => [file, onDisk.get(file) ?? ''] as const);
  return {
    commit: repository.head,
    uncommitted: Object.fromEntries(entries.filter(([, blob], at) => blob !== committed[at])),
  };
}

/** The files outside `unrelated` in which two states differ. Undefined where this clone lacks a commit. */
export async function differences(
  repository: Repository,
  a: Tree,
  b: Tree,
  unrelated: string[],
): Promise<string[] | undefined> {
  const between = a.commit === b.commit ? new Map() : await repository.blobsBetween(a.commit, b.commit);
  if (!between) return undefined;
  const files = unique([...between.keys(), ...Object.keys({ ...a.uncommitted, ...b.uncommitted })]).filter(
    (file: string) => !INERT.test(file) && !unrelated.some((folder) => isWithin(folder, file)),
  );
  const [inA = [], inB = []] = [a, b].map(({ commit, uncommitted }) =>
    repository.blobsAt(commit, files).map((blob, at) => uncommitted[files[at]] ?? blob),
  );
  return files.filter((_, at) => inA[at] !== inB[at]);
}
