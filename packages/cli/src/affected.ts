import { isWithin, StablyError, type GraphNode } from '@stably/contracts';
import { foldersOf, projectOf } from '@stably/pipeline';
import { createSources, importsOf, ownerOf, Repository, serverCommandsOf } from '@stably/workspace';

const INERT = /\.md$|(^|\/)(\.(stably|nx|github|vscode|idea)\/|LICENSE[^/]*$|\.gitignore$)/;

/** The e2e projects that these files can matter to. A file of no project, such as the lockfile, matters to all. */
export async function affectedBy(root: string, graph: GraphNode[], files: string[]): Promise<string[]> {
  const changed = files.filter((file) => !INERT.test(file));
  const [repository, sources] = [await Repository.open(root), createSources(root)];
  const affected = [];
  for (const node of graph) {
    if (!node.config) continue;
    const folders = foldersOf(projectOf(graph, node, serverCommandsOf(sources, node.config)), node);
    const isInReach = (file: string): boolean =>
      (ownerOf(graph, file)?.root ?? '.') === '.' || folders.some((folder) => isWithin(folder, file));
    // Without Nx, an import across packages need not be declared.
    const isImported = async (): Promise<boolean> => {
      const imported = importsOf(sources, await repository.files(folders));
      return changed.some((file) => imported.has(file));
    };
    if (changed.some(isInReach) || (changed.length > 0 && (await isImported()))) affected.push(node.name);
  }
  return affected;
}

/** The files that differ from where this branch left the base, uncommitted ones included. */
export async function changedFiles(root: string, bases: string[]): Promise<string[]> {
  const repository = await Repository.open(root);
  const fork = (await Promise.all(bases.map((name) => repository.forkPoint(name)))).find(Boolean);
  if (!fork) {
    throw new StablyError(
      '--affected has no base to compare with.',
      `This clone shares no history with ${bases.join(', ')}.`,
      repository.shallow ? 'Run `git fetch --unshallow`.' : 'Set NX_BASE to a branch or commit.',
    );
  }
  return (await repository.changedSince(fork, ['.'])).flatMap(({ file, from }) => [file, from]);
}
