import { isWithin, plural, unique, type GraphNode } from '@stably/contracts';
import { writeBaseline, type Watch } from '@stably/workspace';
import { explore } from './explore';
import { foldersOf, projectOf, reach } from './graph';
import { issuesOf, judge, notesOn, tally } from './issues';
import type { Context } from './job';
import { neighboursOf, objectionOf, type Neighbour } from './neighbours';
import type { Outcome } from './outcome';
import { editsOf, Proposals, type Proposal } from './proposals';
import { Session } from './session';
import { verify } from './verify';

const LARGEST_REMEMBERED = 500_000;

export async function fix(context: Context, node: GraphNode): Promise<Outcome> {
  const { emit, settings } = context;
  const flagged = new Set<Proposal>();
  const flag = (proposals: Proposal[], reason: string): void => {
    for (const proposal of proposals) flagged.add(Object.assign(proposal, { rejection: reason }));
  };

  const { session, proposals, exploration, found, ...first } = await Session.with(
    context,
    node,
    async (session) => {
      emit({ type: 'phase', phase: 'triage', message: 'Running the tests' });
      const proposals = new Proposals(session);
      const exploration = await explore(session, 'selected', proposals);
      const found = await issuesOf(session, [...exploration.latest.values()]);
      if (found.length > 0) {
        emit({
          type: 'phase',
          phase: 'fixing',
          message: `${plural(found.length, 'issue')}, ${plural(proposals.edits.length, 'edit')} proposed`,
        });
      }
      return {
        session,
        proposals,
        exploration,
        found,
        verified: await verify(session, proposals, exploration),
      };
    },
  );
  let { verified } = first;
  if (settings.testCode === 'flag')
    flag(
      proposals.live,
      'The suggested edit passed a clean re-run. It was not made, because `testCode` is `flag`.',
    );

  // Neighbours may need our port, so our servers are down by now.
  const neighbours = await neighboursOf(context, proposals.edits);
  for (const neighbour of neighbours) {
    const shared = proposals.live.filter((proposal) =>
      editsOf([proposal]).some((edit) => neighbour.files.includes(edit.file)),
    );
    if (shared.length === 0) continue;
    emit({
      type: 'phase',
      phase: 'validation',
      message: `Checking ${neighbour.node.name}, which shares ${neighbour.files.join(', ')}`,
    });
    const objection = await objectionOf(context, neighbour, editsOf(shared));
    if (objection) flag(shared, objection);
  }
  if (flagged.size > 0) {
    verified =
      proposals.live.length === 0
        ? new Map()
        : await Session.with(context, node, (again) => verify(again, proposals, exploration));
  }

  const judged = found.map((issue) => judge(session, issue, { proposals, verified, flagged }, found));
  const issues = judged.flatMap((verdict) => verdict.issues);
  const tests = tally(exploration.first.values(), verified);
  const success = tests.failing === 0;
  if (success && !settings.dryRun) await rememberGreen(session);
  return {
    success,
    tests,
    issues,
    notes: await notesOn(session, [...exploration.latest.values()], issues),
    repairs: judged.flatMap((verdict) => verdict.repair ?? []),
    scope: { testFiles: session.testFiles.all, appAllowlist: [] },
    watch: success && session.servers.owned ? await watchOf(session, neighbours) : undefined,
  };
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
