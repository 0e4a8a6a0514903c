import { isWithin, unique, type GraphNode } from '@stably/contracts';
import { writeBaseline, type Watch } from '@stably/workspace';
import { repairApp } from './app-repair';
import { foldersOf, projectOf, reach } from './graph';
import type { Context } from './job';
import type { Neighbour } from './neighbours';
import type { Outcome } from './outcome';
import type { Session } from './session';
import { repairTests } from './test-repair';

const LARGEST_REMEMBERED = 500_000;

export async function fix(context: Context, node: GraphNode): Promise<Outcome> {
  const { appCode, dryRun } = context.settings;
  const pass = await repairTests(context, node);
  const { session, found, neighbours, outcome } = pass;
  // A patched app is neither cached nor remembered: the tree that was green is not the one on disk yet.
  if (appCode === 'fix' && found.some(({ category }) => category === 'actual_bug')) return repairApp(pass);
  if (!outcome.success) return outcome;
  if (!dryRun) await rememberGreen(session);
  return { ...outcome, watch: session.servers.owned ? await watchOf(session, neighbours) : undefined };
}

/** Records the app as it is now, for the next red run to be compared with. */
export async function rememberGreen({ context, history, project }: Session): Promise<void> {
  const { settings, sources, redactor, repository } = context;
  if (settings.spec || settings.grep) return;
  const texts = (await history.uncommitted()).map((file) => [file, sources.read(file) ?? ''] as const);
  const uncommitted = texts
    .filter(([, text]) => text.length < LARGEST_REMEMBERED)
    .map(([file, text]) => [file, redactor.text(text)]);
  writeBaseline(context.root, project.name, {
    version: 1,
    commit: repository.head,
    uncommitted: Object.fromEntries(uncommitted),
  });
}

async function watchOf(
  { context, node, project, servers, testFiles }: Session,
  neighbours: Neighbour[],
): Promise<Watch> {
  const { graph, repository } = context;
  const hashedByNx = reach(graph, [node.name], (next) => next.dependencies);
  const folders = unique([
    ...foldersOf(project, node),
    ...neighbours.flatMap((other) => foldersOf(projectOf(graph, other.node, []), other.node)),
  ]);
  const matters = ({ root }: GraphNode): boolean =>
    folders.includes('.') || [...folders, ...testFiles.all].some((path) => isWithin(root, path));
  const holdsMore = ({ root }: GraphNode): boolean =>
    graph.some((other) => other.root !== root && isWithin(root, other.root));
  const ignored = graph.filter(
    (other) => !holdsMore(other) && (hashedByNx.includes(other) || !matters(other)),
  );
  const variables = await repository.variablesIn([
    ...folders,
    ...testFiles.all.filter((file) => !isWithin(node.root, file)),
  ]);
  return {
    ignored: ignored.map(({ root }) => root).filter((root) => root !== '.'),
    envFolders: unique(['.', ...folders]),
    variables: variables.filter((name) => !/^(NX_TASK_|FORCE_COLOR$)/.test(name)),
    outputDirs: servers.config.outputDirs,
  };
}
