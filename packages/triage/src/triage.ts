import { createHash } from 'node:crypto';
import {
  categoryOf,
  groupBy,
  unique,
  type Evidence,
  type Finding,
  type Issue,
  type Result,
} from '@stably/contracts';
import type { Background, Cause } from './cause';
import { environmentFault } from './environment';
import { causeOfFailure } from './failure';

const EVIDENCE_KEPT = 10;

export interface TriageInput {
  results: Result[];
  /** For each test with errors, by id. */
  backgrounds: ReadonlyMap<string, Background>;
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

/** The signals that passing tests raise too. */
export function noiseOf(results: Result[]): Set<string> {
  const clean = results.filter((result) => result.status === 'passed');
  return new Set(
    clean.flatMap((result) =>
      result.signals.filter(({ kind }) => kind !== 'server-error').map(({ text }) => text),
    ),
  );
}

/** Whether nothing on the page, in the app's recent changes or in the environment says why a test failed. */
export function isUnexplained(result: Result, background: Background, noise: Set<string>): boolean {
  if (hasRemedyForFailure(result) || environmentFault(result)) return false;
  const { evidence, finding } = causeOfFailure(result, { background, noise, describe: () => '' });
  // On a page that had come to rest, an element that is missing or unusable will be so again.
  if (finding && finding.kind !== 'mismatch' && !finding.pending) return false;
  const appChanged = background.suspects.some(({ age }) => age === 'recent');
  const explains = ({ kind }: Evidence): boolean => kind === 'signal' || (kind === 'diff' && appChanged);
  return !finding?.against.length && !evidence.some(explains);
}

/** Groups what went wrong by root cause, and says what kind of cause each is. A test can be part of several issues. */
export function triage({ results, backgrounds, describe }: TriageInput): Issue[] {
  const noise = noiseOf(results);
  const causes = results.flatMap((result) => {
    const found: Cause[] = needsRepair(result) ? result.findings.flatMap(causeOfChange) : [];
    if (result.status === 'flaky' || (result.status === 'failed' && !hasRemedyForFailure(result))) {
      found.push(causeOfFailure(result, { background: backgrounds.get(result.test.id), noise, describe }));
    }
    return found.map((cause) => ({ cause, result }));
  });

  const issues = [...groupBy(causes, ({ cause }) => cause.key)].map(([key, members]): Issue => {
    const { category, rootCause, advice, undiagnosed, flagged, unclear, id } = members[0].cause;
    return {
      ...{ category, rootCause, advice, undiagnosed, flagged, unclear },
      id: id ?? createHash('sha256').update(key).digest('hex').slice(0, 10),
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
  if (finding.remedy.kind === 'written') {
    const { issue: id, rootCause } = finding.remedy;
    return [{ key: id, id, category, rootCause, evidence: finding.evidence, finding }];
  }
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
