import { plural, type Edit, type GraphNode, type Issue, type Result } from '@stably/contracts';
import { explore, type Exploration } from './explore';
import { issuesOf, judge, notesOn, tally } from './issues';
import type { Context } from './job';
import { consult } from './model/consult';
import { neighboursOf, objectionOf, type Neighbour } from './neighbours';
import type { Outcome } from './outcome';
import { editsOf, Proposals, type Proposal } from './proposals';
import { Session } from './session';
import { skipRepeats } from './skips';
import { verify } from './verify';
import { hasVouched, vouch } from './vouchers';

/** One go at a project's tests. Its servers are down. */
export interface Pass {
  session: Session;
  exploration: Exploration;
  found: Issue[];
  /** The edits that passed a clean re-run, and that run, whether or not they may be made. */
  edits: Edit[];
  verified: Map<string, Result>;
  neighbours: Neighbour[];
  outcome: Outcome;
}

/** Finds, verifies and judges the repairs of test code. `then` has the servers, and the edits that were verified. */
export async function repairTests(
  context: Context,
  node: GraphNode,
  then?: (session: Session, edits: Edit[]) => Promise<void>,
): Promise<Pass> {
  const { emit, settings } = context;
  const flagged = new Set<Proposal>();
  const flag = (proposals: Proposal[], reason: string): void => {
    for (const proposal of proposals) flagged.add(Object.assign(proposal, { rejection: reason }));
  };

  const { session, proposals, exploration, found, evidence, ...first } = await Session.with(
    context,
    node,
    async (session) => {
      emit({ type: 'phase', phase: 'triage', message: 'Running the tests' });
      const proposals = new Proposals(session);
      const exploration = await explore(session, 'selected', proposals);
      const evidence = skipRepeats(
        session,
        await issuesOf(session, [...exploration.latest.values()]),
        proposals,
      );
      if (proposals.live.length > 0)
        emit({
          type: 'phase',
          phase: 'fixing',
          message: `${plural(proposals.edits.length, 'edit')} proposed`,
        });
      let verified = await verify(session, proposals, exploration);
      if (await consult(session, proposals, exploration, verified))
        verified = await verify(session, proposals, exploration);
      const found = await issuesOf(session, [...exploration.latest.values()]);
      await then?.(session, proposals.edits);
      return { session, proposals, exploration, found, evidence, verified, edits: proposals.edits };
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
    const edits = editsOf(shared).filter(({ file }) => neighbour.files.includes(file));
    if (shared.length === 0 || (await hasVouched(context, neighbour.node.name, edits))) continue;
    emit({
      type: 'phase',
      phase: 'validation',
      message: `Checking ${neighbour.node.name}, which shares ${neighbour.files.join(', ')}`,
    });
    const objection = await objectionOf(context, neighbour, edits);
    if (objection) flag(shared, objection);
    else await vouch(context, neighbour.node.name, edits);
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
  const { spec, grep, playwrightProject } = settings;
  if (
    neighbours.length > 0 &&
    tests.failing === 0 &&
    !(spec || grep || playwrightProject || session.leftOut.size)
  )
    await vouch(context, node.name, proposals.edits);
  const outcome = {
    success: tests.failing === 0,
    tests,
    issues,
    evidence,
    notes: await notesOn(session, [...exploration.latest.values()], issues),
    repairs: judged.flatMap((verdict) => verdict.repair ?? []),
    scope: { testFiles: session.testFiles.all, appAllowlist: [] },
  };
  return { ...first, session, exploration, found, neighbours, outcome };
}
