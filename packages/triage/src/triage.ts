import { createHash } from 'node:crypto';
import {
  categoryOf,
  groupBy,
  unique,
  type Finding,
  type Hunk,
  type Issue,
  type Result,
} from '@stably/contracts';
import { causeOfFailure, type Cause } from './failure';

const EVIDENCE_KEPT = 10;

export interface TriageInput {
  results: Result[];
  /** The app's recent changes. */
  hunks: Hunk[];
  describe(finding: Finding): string;
}

/** Whether a test is red, or is green only because the probe helped it. */
export function needsRepair({ status, findings }: Result): boolean {
  return status === 'failed' || findings.some((finding) => finding.followed);
}

/** Whether the step at which a test failed has a remedy. */
export function hasRemedyForFailure({ findings }: Result): boolean {
  const last = findings.findLast((finding) => finding.kind !== 'absent' && !finding.followed);
  if (last?.remedy) return true;
  // A read that found nothing may be why a later step failed.
  return findings.some(
    ({ kind, remedy, followed, action }) =>
      kind === 'absent' && remedy && !followed && !action.startsWith('to.'),
  );
}

/** Groups what went wrong by root cause, and says what kind of cause each is. A test can be part of several issues. */
export function triage({ results, hunks, describe }: TriageInput): Issue[] {
  const clean = results.filter((result) => result.status === 'passed');
  const noise = new Set(
    clean.flatMap((result) =>
      result.signals.filter(({ kind }) => kind !== 'server-error').map(({ text }) => text),
    ),
  );
  const causes = results.flatMap((result) => {
    const found: Cause[] = needsRepair(result) ? result.findings.flatMap(causeOfChange) : [];
    if (result.status === 'flaky' || (result.status === 'failed' && !hasRemedyForFailure(result))) {
      found.push(causeOfFailure(result, { hunks, noise, describe }));
    }
    return found.map((cause) => ({ cause, result }));
  });

  const issues = [...groupBy(causes, ({ cause }) => cause.key)].map(([key, members]): Issue => {
    const { category, rootCause, advice, undiagnosed } = members[0].cause;
    return {
      ...{ category, rootCause, advice, undiagnosed },
      id: createHash('sha256').update(key).digest('hex').slice(0, 10),
      evidence: unique(members.flatMap(({ cause }) => cause.evidence)).slice(0, EVIDENCE_KEPT),
      tests: unique(
        members.map(({ result }) => result.test),
        (test) => test.id,
      ),
      findings: members.flatMap(({ cause }) => cause.finding ?? []),
      failures: unique(members.flatMap(({ result }) => result.errors)),
    };
  });
  return issues.sort((a, b) => Number(b.category === 'actual_bug') - Number(a.category === 'actual_bug'));
}

function causeOfChange(finding: Finding): Cause[] {
  const [lead] = finding.evidence;
  if (!finding.remedy || !lead) return [];
  const category = categoryOf(finding.remedy);
  return [
    {
      key: `${category} ${lead.summary}`,
      category,
      rootCause: lead.summary,
      evidence: finding.evidence,
      finding,
    },
  ];
}
