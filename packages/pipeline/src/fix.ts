import { isWithin, unique, type GraphNode } from '@stably/contracts';
import { baselineOf, writeBaseline, type Watch } from '@stably/workspace';
import { isOpenBug, repairApp } from './app-repair';
import { foldersOf, projectOf, reach } from './graph';
import type { Context } from './job';
import type { Neighbour } from './neighbours';
import type { Outcome } from './outcome';
import type { Session } from './session';
import { repairTests } from './test-repair';

export async function fix(context: Context, node: GraphNode): Promise<Outcome> {
  const { appCode, dryRun } = context.settings;
  const pass = await repairTests(context, node);
  const { session, found, neighbours, outcome } = pass;
  // A patched app is neither cached nor remembered: the tree that was green is not the one on disk yet.
  if (appCode === 'fix' && found.some(isOpenBug)) return repairApp(pass);
  const { folders, unrelated } = reachOf(session, neighbours);
  if (!outcome.success) return { ...outcome, unrelated };
  // Until the repairs are committed, the commit's tests still need the evidence from before it.
  const settled = outcome.tests.repaired === 0 || (await session.history.uncommitted()).length > 0;
  if (!dryRun && settled) await rememberGreen(session);
  const watch = session.servers.owned ? await watchOf(session, folders, unrelated) : undefined;
  return { ...outcome, unrelated, watch };
}

/** Records the app as it is now, for the next red run to be compared with. */
export async function rememberGreen({ context, history, project, leftOut }: Session): Promise<void> {
  const { settings, sources, redactor, repository } = context;
  if (settings.spec || settings.grep || leftOut.size > 0) return;
  const baseline = baselineOf(repository.head, await history.uncommitted(), sources, redactor);
  writeBaseline(context.root, project.name, baseline);
}

/** The folders that the outcome depends on, and those of the projects that it cannot. */
function reachOf(
  { context: { graph }, node, project, testFiles }: Session,
  neighbours: Neighbour[],
): { folders: string[]; unrelated: string[] } {
  const folders = unique([
    ...foldersOf(project, node),
    ...neighbours.flatMap((other) => foldersOf(projectOf(graph, other.node, []), other.node)),
  ]);
  const matters = (root: string): boolean =>
    folders.includes('.') || [...folders, ...testFiles.all].some((path) => isWithin(root, path));
  return { folders, unrelated: leavesOf(graph).filter((root) => !matters(root)) };
}

/** The project folders that hold no other project. */
function leavesOf(graph: GraphNode[]): string[] {
  const roots = graph.map(({ root }) => root);
  return roots.filter(
    (root) => root !== '.' && !roots.some((other) => other !== root && isWithin(root, other)),
  );
}

async function watchOf(
  { context, node, servers, testFiles }: Session,
  folders: string[],
  unrelated: string[],
): Promise<Watch> {
  const { graph, repository } = context;
  const hashedByNx = reach(graph, [node.name], (next) => next.dependencies).map(({ root }) => root);
  const variables = await repository.variablesIn([
    ...folders,
    ...testFiles.all.filter((file) => !isWithin(node.root, file)),
  ]);
  return {
    ignored: leavesOf(graph).filter((root) => hashedByNx.includes(root) || unrelated.includes(root)),
    envFolders: unique(['.', ...folders]),
    variables: variables.filter((name) => !/^(NX_TASK_|FORCE_COLOR$)/.test(name)),
    outputDirs: servers.config.outputDirs,
  };
}
