import { CATEGORIES, plural, type Evidence, type Issue, type Result } from '@stably/contracts';
import PQueue from 'p-queue';
import type { Exploration } from '../explore';
import { issuesOf } from '../issues';
import { editsOf, type Proposals } from '../proposals';
import type { Session } from '../session';
import { briefOf } from './brief';
import { TestBench } from './test-bench';

/** Has the triage agent settle the issues that the evidence leaves unclear. Hard evidence of a bug is not up for debate. */
export async function settleUnclear(session: Session, issues: Issue[]): Promise<Issue[]> {
  const { consultant, settings, emit } = session.context;
  if (!consultant) return issues;
  const unclear: Issue[] = [];
  for (const issue of issues.filter(({ skipped }) => !skipped))
    if (issue.unclear || (await isRedesign(session, issue))) unclear.push(issue);
  const agent = await consultant.agentFor(unclear);
  if (!agent) return issues;

  emit({
    type: 'phase',
    phase: 'triage',
    message: `Asking ${settings.model} about ${plural(unclear.length, 'unclear issue')}`,
  });
  await new PQueue({ concurrency: settings.maxParallelWorkers }).addAll(
    unclear.map((issue) => async () => {
      const answer = await agent.triage(await briefOf(session, issue, { pending: [], rejections: [] }));
      if ('stopped' in answer) return consultant.record(issue, answer.spend, answer.stopped);
      const evidence = answer.evidence.map(({ source, quote }): Evidence => ({
        kind: 'model',
        summary: `${source}: ${quote}`,
      }));
      consultant.record(issue, answer.spend, '', {
        category: answer.category,
        rootCause: answer.rootCause,
        evidence,
      });
    }),
  );
  return issues.map((issue) => consultant.settled(issue));
}

/** A removed control is a bug, unless the same file gained controls: then it may be a new design. */
async function isRedesign({ history }: Session, { findings, evidence }: Issue): Promise<boolean> {
  const against = findings.flatMap((finding) => finding.against);
  if (
    against.length === 0 ||
    against.some(({ kind }) => kind !== 'removal') ||
    evidence.some(({ kind }) => kind === 'signal')
  )
    return false;
  const { added } = await history.onScreen();
  return against.every(({ file }) => added.some((element) => element.file === file));
}

/** Gives the editors the test repairs that the healers could not make. Answers whether they made any. */
export async function consult(
  session: Session,
  proposals: Proposals,
  exploration: Exploration,
  verified: Map<string, Result>,
): Promise<boolean> {
  const { consultant, settings, emit } = session.context;
  if (!consultant) return false;
  const open = (await issuesOf(session, [...exploration.latest.values()]))
    .map((issue) => ({
      ...issue,
      tests: issue.tests.filter(({ id }) => verified.get(id)?.status !== 'passed'),
    }))
    .filter(({ tests }) => tests.length > 0);
  const issues = await settleUnclear(session, open);

  const isForEditor = ({ category, flagged }: Issue): boolean =>
    CATEGORIES[category].writes === 'test' && !flagged;
  // A test that has caught a bug is not edited for any other reason either.
  const taken = new Set(
    issues.filter((issue) => !isForEditor(issue)).flatMap(({ tests }) => tests.map(({ id }) => id)),
  );
  const isDeclined = ({ findings }: Issue): boolean =>
    findings.length === 0 || findings.some((finding) => !proposals.of(finding)?.waiting);
  const work = issues
    .filter((issue) => isForEditor(issue) && isDeclined(issue))
    .flatMap((issue) => {
      const tests = issue.tests.filter(({ id }) => !taken.has(id) && taken.add(id));
      return tests.length > 0 ? { ...issue, tests } : [];
    });
  const agent = await consultant.agentFor(work);
  if (!agent) return false;

  emit({
    type: 'phase',
    phase: 'fixing',
    message: `Giving ${plural(work.length, 'issue')} to ${settings.model}`,
  });
  const shop = {
    session,
    proposals,
    exploration,
    runs: new PQueue({ concurrency: 1 }),
    inspections: new PQueue({ concurrency: 1 }),
  };
  const repaired = await new PQueue({ concurrency: settings.maxParallelWorkers }).addAll(
    work.map((issue) => async () => {
      const bench = new TestBench(shop, issue);
      const rejections = issue.findings.flatMap((finding) => proposals.of(finding)?.rejection ?? []);
      const brief = await briefOf(session, issue, { pending: editsOf(bench.others), rejections });
      const { spend, repaired, explanation, bug } = await agent
        .repair(brief, 'test', bench)
        .finally(() => bench.close());
      consultant.record(
        issue,
        spend,
        explanation,
        bug ? { category: 'actual_bug', rootCause: issue.rootCause, evidence: [] } : undefined,
      );
      return repaired;
    }),
  );
  return repaired.includes(true);
}
