import {
  plural,
  unique,
  type Finding,
  type Issue,
  type Repair,
  type Report,
  type ReportedIssue,
  type Result,
} from '@stably/contracts';
import { describeLocator, evidenceOf, renamedLocators } from '@stably/matcher';
import { needsRepair, triage } from '@stably/triage';
import { diffOf, MOST_FILES_READ, repairOf } from '@stably/workspace';
import { backgroundOf } from './background';
import { isRace } from './guesses';
import { editsOf, type Proposal, type Proposals } from './proposals';
import type { Session } from './session';
import { isGreen } from './verify';

export async function issuesOf(session: Session, results: Result[]): Promise<Issue[]> {
  const failed = results.filter((result) => result.errors.length > 0);
  const backgrounds = new Map(
    await Promise.all(
      failed.map(async (result) => [result.test.id, await backgroundOf(session, result)] as const),
    ),
  );
  const issues = triage({
    results,
    backgrounds,
    describe: (finding: Finding) => describeLocator(finding.steps),
  });
  session.album?.assign(issues);
  return issues.map((issue) => {
    const skipped = session.skips.get(issue.id);
    return skipped
      ? { ...issue, skipped, advice: skipped.reason, flagged: true }
      : (session.context.consultant?.settled(issue) ?? issue);
  });
}

export function reported(issue: Issue, status: ReportedIssue['status'], outcome: string): ReportedIssue {
  const { id, category, tests, rootCause, evidence } = issue;
  return { id, category, status, tests, rootCause, evidence, diff: '', outcome };
}

/** An issue for which no edit was tried. */
export function unrepaired(issue: Issue, outcome: string): ReportedIssue {
  return reported(
    issue,
    issue.category === 'actual_bug' || issue.flagged ? 'flagged' : 'unfixed',
    issue.advice ?? outcome,
  );
}

export interface Verdicts {
  proposals: Proposals;
  /** The clean run that vouches for the live proposals. */
  verified: Map<string, Result>;
  /** Proposals that are held back by choice, not for want of proof. */
  flagged: Set<Proposal>;
}

/** Splits an issue into the tests that its edits repair and those that they don't. */
export function judge(
  session: Session,
  issue: Issue,
  { proposals, verified, flagged }: Verdicts,
  all: Issue[],
): { issues: ReportedIssue[]; repair?: Repair } {
  const { sources } = session.context;
  const own = unique(
    issue.findings.flatMap((finding) => proposals.of(finding) ?? []),
    (proposal) => proposal,
  );
  if (issue.skipped) {
    const { reason, pullRequest } = issue.skipped;
    return {
      issues: [
        { ...reported(issue, 'skipped', reason), pullRequest, suggestion: suggestionOf(session, own) },
      ],
    };
  }
  if (own.length === 0) return { issues: [unrepaired(issue, 'No repair is known.')] };

  const made = own.filter((proposal) => !proposal.rejection);
  // Tests that reach one line by different calls have a proposal each, for the same edit.
  const isMade = (proposal: Proposal): boolean =>
    editsOf([proposal]).length > 0 && editsOf([...made, proposal]).length === editsOf(made).length;
  const rejected = own.filter((proposal) => proposal.rejection && !isMade(proposal));
  const passes = (id: string): boolean => verified.get(id)?.status === 'passed';
  const repaired =
    made.length > 0
      ? issue.tests.filter(({ id }) => passes(id) && made.some(({ tests }) => tests.has(id)))
      : [];
  const explained = new Set(
    all.filter((other) => other.advice).flatMap((other) => other.tests.map(({ id }) => id)),
  );
  const left = issue.tests.filter(
    ({ id }) => !passes(id) && (rejected.some(({ tests }) => tests.has(id)) || !explained.has(id)),
  );

  const issues: ReportedIssue[] = [];
  if (repaired.length > 0) {
    const outcome = `${plural(repaired.length, 'test')} passed a clean re-run with the change, and no other test broke.`;
    const proofs = repaired
      .flatMap(({ id }) => verified.get(id)?.findings ?? [])
      .filter((finding) => made.some((proposal) => proposal === proposals.of(finding)));
    const evidence = unique([...issue.evidence, ...proofs.flatMap((proof) => proof.evidence)]);
    issues.push({
      ...reported({ ...issue, tests: repaired, evidence }, 'fixed', outcome),
      diff: diffOf(sources, editsOf(made)),
    });
  }
  if (left.length > 0) {
    const status = rejected.some((proposal) => flagged.has(proposal)) ? 'flagged' : 'unfixed';
    const outcome = rejected[0]?.rejection ?? 'These tests still fail with the change.';
    const id = repaired.length > 0 ? `${issue.id}-left` : issue.id;
    issues.push({
      ...reported({ ...issue, id, tests: left }, status, outcome),
      suggestion: suggestionOf(session, rejected),
    });
  }
  return {
    issues,
    repair: repaired.length > 0 ? repairOf(sources, issue.id, issue.category, editsOf(made)) : undefined,
  };
}

export function suggestionOf(session: Session, proposals: Proposal[]): string | undefined {
  const apart = unique(editsOf(proposals), ({ file, start }) => `${file}:${start}`);
  try {
    return diffOf(session.context.sources, apart) || undefined;
  } catch {
    // Rejected edits may overlap each other.
    return undefined;
  }
}

export function tally(first: Iterable<Result>, verified = new Map<string, Result>()): Report['tests'] {
  const tests = { passed: 0, repaired: 0, failing: 0, skipped: 0 };
  for (const result of first) {
    if (result.status === 'skipped') tests.skipped++;
    else if (verified.get(result.test.id)?.findings.some(isRace)) tests.repaired++;
    else if (isGreen(result) && !needsRepair(result)) tests.passed++;
    else if (verified.get(result.test.id)?.status === 'passed') tests.repaired++;
    else tests.failing++;
  }
  return tests;
}

export async function notesOn(
  session: Session,
  results: Result[],
  issues: ReportedIssue[],
): Promise<string[]> {
  const notes: string[] = [];
  const passing = results.filter((result) => isGreen(result) && !needsRepair(result));
  const absences = passing.flatMap(({ findings }) =>
    findings.filter(({ kind, action }) => kind === 'absent' && action.startsWith('to.')),
  );
  for (const { steps, stack } of absences) {
    const { renames } = await session.history.recent();
    const [rename] =
      renamedLocators(
        steps,
        renames.filter(({ beforeElsewhere }) => !beforeElsewhere),
      )[0]?.renames ?? [];
    if (!rename || !stack[0]) continue;
    notes.push(
      `${stack[0].file}:${stack[0].line} passes but may check nothing now. ${evidenceOf(rename).summary}. A passing test is never edited, so update it yourself.`,
    );
  }
  const unrun = results.filter(({ status }) => status === 'blocked');
  if (unrun[0] && issues.length === 0) {
    notes.push(
      `${plural(unrun.length, 'test')} did not run, such as "${unrun[0].test.title}". Look for a \`test.only\`.`,
    );
  }
  const { cutFrom } = session.history.diffs;
  if (cutFrom && issues.length > 0) {
    notes.push(
      `The app's diff has ${cutFrom} files. The ${MOST_FILES_READ} that share most words with the tests were read. To read others, name a later commit with --since.`,
    );
  }
  if (session.context.repository.shallow && issues.some(({ status }) => status !== 'fixed')) {
    notes.push(
      'This is a shallow clone. With more history (`git fetch --unshallow`, or `fetch-depth: 0` in CI), renames and suspect changes in earlier commits would count as evidence.',
    );
  }
  return unique(notes);
}
