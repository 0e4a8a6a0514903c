import { isWithin, unique, type GraphNode, type ReportedIssue, type Violation } from '@stably/contracts';
import { isScript } from '@stably/syntax';
import { diagnosisOf } from './diagnose';
import { byId, withCompanions } from './explore';
import { rememberGreen } from './fix';
import { issuesOf, tally, unrepaired } from './issues';
import type { Context } from './job';
import type { Outcome } from './outcome';
import { Session } from './session';
import { guardWithHistory } from './weakening';

export function validate(context: Context, node: GraphNode): Promise<Outcome> {
  return Session.with(context, node, async (session) => {
    context.emit({ type: 'phase', phase: 'validation', message: 'Running the tests as they stand' });
    const results = await session.run('clean', 'selected');
    const failed = results.filter(({ status }) => status === 'failed');
    const tests = withCompanions(failed, byId(results)).map(({ test }) => test);
    const diagnosed = failed.length > 0 ? (await diagnosisOf(session, { tests })).issues : [];
    const covered = new Set(diagnosed.flatMap((issue) => issue.tests.map(({ id }) => id)));
    const others = await issuesOf(
      session,
      results.filter(({ test }) => !covered.has(test.id)),
    );
    const weakenings = (await violationsOf(session)).map(issueOf);

    const counts = tally(results);
    const success = counts.failing === 0 && weakenings.length === 0;
    if (success) await rememberGreen(session);
    return {
      success,
      tests: counts,
      issues: [...weakenings, ...diagnosed, ...others.map((issue) => unrepaired(issue, ''))],
      notes: [],
    };
  });
}

async function violationsOf(session: Session): Promise<Violation[]> {
  const { context, node, testFiles, testDirs, history } = session;
  const { repository, sources } = context;
  const base = await history.base();
  const isTestCode = (file: string): boolean =>
    testFiles.all.includes(file) ||
    file === node.config ||
    (!node.isApp &&
      testDirs.some((folder) => isWithin(folder, file)) &&
      (isScript(file) || file.endsWith('.yml')));
  const folders = unique([
    node.root,
    ...testDirs,
    ...testFiles.all.filter((file) => !isWithin(node.root, file)),
  ]);
  const changed = (await repository.changedSince(base, folders)).filter(
    ({ file, from }) => isTestCode(file) || isTestCode(from),
  );
  const texts = repository.read(
    base,
    changed.map(({ from }) => from),
  );
  const files = changed.map(({ file }, index) => ({ file, before: texts[index], after: sources.read(file) }));
  return guardWithHistory(session, files);
}

function issueOf({ rule, message, file, line }: Violation, index: number): ReportedIssue {
  return {
    id: `${rule}-${index + 1}`,
    category: 'miscellaneous',
    status: 'flagged',
    tests: [],
    rootCause: `A change weakens the tests (${rule})`,
    evidence: [{ kind: 'diff', summary: message, file, line }],
    diff: '',
    outcome: 'Undo the change, or make it in a way that checks as much as before.',
  };
}
