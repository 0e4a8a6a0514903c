import { projectNameOf, Repository, treeOf } from '@stably/workspace';
import { newPartId } from './reporter-orders';
import { writePart } from './store';

/** Stands in for the part that Playwright did not write. Without it, the rest of the run would pass for all of it. */
export async function recordFailedStart(root: string, config: string, runId: string): Promise<void> {
  const tree = await Repository.open(root)
    .then((repository) => treeOf(root, repository))
    .catch(() => undefined);
  writePart(root, runId, {
    version: 1,
    id: newPartId(),
    config,
    project: projectNameOf(root, config),
    startedAt: new Date().toISOString(),
    durationMs: 0,
    tree,
    results: [],
    errors: [{ message: `Playwright failed with ${config} before it reported any test.`, stack: [] }],
  });
}
