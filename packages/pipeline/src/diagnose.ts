import { unique, type GraphNode, type Issue, type ReportedIssue } from '@stably/contracts';
import { describeLocator } from '@stably/matcher';
import { triage } from '@stably/triage';
import { explore, type Exploration } from './explore';
import { withFindingsFromErrors } from './from-errors';
import { issuesOf, notesOn, suggestionOf, tally, unrepaired } from './issues';
import type { Context } from './job';
import { settleUnclear } from './model/consult';
import type { Outcome } from './outcome';
import { Proposals } from './proposals';
import { isRed, type Recorded } from './recorded';
import { Session, type Choice } from './session';

/** The issues of some tests, each with the edit that `fix` would try. */
export async function diagnosisOf(
  session: Session,
  choice: Choice,
): Promise<Exploration & { found: Issue[]; issues: ReportedIssue[] }> {
  const proposals = new Proposals(session);
  const exploration = await explore(session, choice, proposals);
  const found = await settleUnclear(session, await issuesOf(session, [...exploration.latest.values()]));
  const issues = found.map((issue) => {
    const own = unique(
      issue.findings.flatMap((finding) => proposals.of(finding) ?? []),
      (proposal) => proposal,
    );
    const outcome =
      own.find(({ rejection }) => rejection)?.rejection ?? 'Run `fix` to verify this edit and make it.';
    return { ...unrepaired(issue, outcome), suggestion: suggestionOf(session, own) };
  });
  return { ...exploration, found, issues };
}

async function fromRecord(
  { context, history }: Session,
  { id, results, missingShards }: Recorded,
): Promise<Outcome> {
  context.emit({ type: 'phase', phase: 'triage', message: `Reading the failures of run ${id}` });
  const [changes, { suspects }] = await Promise.all([history.lately(), (await history.trail()).behind([])]);
  const background = { suspects, edited: false, unset: { blamed: [], read: [] }, images: [] };
  const found = triage({
    results: withFindingsFromErrors(results, changes),
    backgrounds: new Map(results.map(({ test }) => [test.id, background])),
    describe: (finding) => describeLocator(finding.steps),
  });
  return {
    success: missingShards.length === 0 && !found.some((issue) => issue.undiagnosed),
    tests: tally(results),
    issues: found.map((issue) => unrepaired(issue, 'Run `fix` to check this on the page and repair it.')),
    notes: [],
  };
}

export function diagnose(context: Context, node: GraphNode): Promise<Outcome> {
  return Session.with(context, node, async (session) => {
    if (context.recorded?.sufficient && isRed(context.recorded)) return fromRecord(session, context.recorded);
    context.emit({ type: 'phase', phase: 'triage', message: 'Running the tests' });
    const { first, latest, found, issues } = await diagnosisOf(session, 'selected');
    return {
      success: !found.some((issue) => issue.undiagnosed),
      tests: tally(first.values()),
      issues,
      notes: await notesOn(session, [...latest.values()], issues),
    };
  });
}
