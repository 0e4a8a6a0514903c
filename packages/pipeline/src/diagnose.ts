import { unique, type GraphNode, type Issue, type ReportedIssue } from '@stably/contracts';
import { explore, type Exploration } from './explore';
import { issuesOf, notesOn, suggestionOf, tally, unrepaired } from './issues';
import type { Context } from './job';
import { settleUnclear } from './model/consult';
import type { Outcome } from './outcome';
import { Proposals } from './proposals';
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

export function diagnose(context: Context, node: GraphNode): Promise<Outcome> {
  return Session.with(context, node, async (session) => {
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
