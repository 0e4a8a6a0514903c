import {
  isWithin,
  plural,
  StablyError,
  unique,
  type Issue,
  type ReportedIssue,
  type Result,
  type WriteScope,
} from '@stably/contracts';
import { diffOf, repairOf, type Revert } from '@stably/workspace';
import { BugHunt } from './bug-hunt';
import { byId, withCompanions } from './explore';
import { foldersOf, projectOf } from './graph';
import { reported } from './issues';
import type { Context } from './job';
import { patchWithModel } from './model/app-bench';
import type { Outcome } from './outcome';
import { repairTests, type Pass } from './test-repair';
import { requireOwnServer, withCopy, withTrial } from './trial';
import { isGreen } from './verify';

export function isOpenBug({ category, skipped }: Issue): boolean {
  return category === 'actual_bug' && !skipped;
}

/** `appCode: fix`. Reverts the hunks that broke the tests, and repairs the tests as they run against that app. */
export async function repairApp(first: Pass): Promise<Outcome> {
  const { session, found, exploration } = first;
  const { context, project, node, testFiles } = session;
  const bugs = found.filter(isOpenBug);
  const apps = [...(node.isApp ? [node] : []), ...project.dependencies];
  const scope: WriteScope = {
    testFiles: testFiles.all,
    appAllowlist: context.settings.healAllowlist ?? apps.map(({ sourceRoot }) => sourceRoot),
  };
  const hunt = new BugHunt(session, exploration.latest, scope);
  const editsFor = (issue: Issue): Revert['edit'][] => hunt.solved.get(issue)?.map(({ edit }) => edit) ?? [];
  const explained = (issues: ReportedIssue[], objection?: string): ReportedIssue[] =>
    issues.map((issue) => {
      const bug = bugs.find(({ id }) => id === issue.id);
      const reason = bug && (hunt.unsolved.get(bug) ?? objection);
      if (!bug || !reason) return issue;
      const suggestion = diffOf(context.sources, editsFor(bug)) || issue.suggestion;
      return { ...issue, outcome: `The app was not patched. ${reason}`, suggestion };
    });

  let confirmed: Confirmed;
  try {
    requireOwnServer(session);
    context.emit({
      type: 'phase',
      phase: 'fixing',
      message: `Searching the commits for ${plural(bugs.length, 'bug')}`,
    });
    await hunt.solve(bugs);
    await patchWithModel(session, hunt, bugs, scope);
    if (hunt.solved.size === 0) return { ...first.outcome, issues: explained(first.outcome.issues) };
    confirmed = await confirm(first, hunt);
  } catch (error) {
    if (!(error instanceof StablyError)) throw error;
    return {
      ...first.outcome,
      issues: explained(first.outcome.issues, `${error.title} ${error.remedy}`.trim()),
    };
  }

  const { outcome, whole } = confirmed;
  const fixed = [...hunt.solved].map(([issue, reverts]) => {
    const tests = issue.tests.filter(({ id }) => whole.get(id)?.status === 'passed');
    const commits = unique(reverts.flatMap(({ commit }) => commit?.slice(0, 7) ?? [])).join(', ');
    const made = commits
      ? `Reverted ${plural(reverts.length, 'hunk')} of ${commits}.`
      : 'A model patched the app.';
    const said = `${made} ${plural(tests.length, 'test')} then passed a clean run of the whole suite, and no other test broke.`;
    return {
      ...reported({ ...issue, tests }, 'fixed', said),
      diff: diffOf(context.sources, editsFor(issue)),
    };
  });
  const left = explained(outcome.issues).map((issue) =>
    fixed.some(({ id }) => id === issue.id) ? { ...issue, id: `${issue.id}-left` } : issue,
  );
  const passed = Math.min(first.outcome.tests.passed, outcome.tests.passed);
  const reverts = [...hunt.solved.keys()].map((issue) =>
    repairOf(context.sources, issue.id, 'actual_bug', editsFor(issue)),
  );
  return {
    ...outcome,
    evidence: { ...outcome.evidence, ...first.outcome.evidence },
    tests: { ...outcome.tests, passed, repaired: outcome.tests.repaired + outcome.tests.passed - passed },
    issues: [...fixed, ...left],
    repairs: [...reverts, ...(outcome.repairs ?? [])],
    scope,
  };
}

interface Confirmed {
  outcome: Outcome;
  /** The clean run of the whole suite, with the reverts and the test repairs. */
  whole: Map<string, Result>;
}

/** Throws the reason why the reverts may not be made, if there is one. */
async function confirm(first: Pass, hunt: BugHunt): Promise<Confirmed> {
  const { context, node } = first.session;
  const files = hunt.filesWith(hunt.patches);
  context.emit({ type: 'phase', phase: 'validation', message: 'Running the whole suite with the revert' });
  let whole = new Map<string, Result>();
  const second = await withCopy(context, node, files, (copy) =>
    repairTests(copy, node, async (trial, edits) => {
      requireOwnServer(trial);
      const { spec, grep } = context.settings;
      const everything = spec || grep ? { tests: [], files: trial.testFiles.specs } : 'selected';
      const needs = [...hunt.solved.keys()].map(({ id, tests }) => ({
        key: id,
        tests: tests.map((test) => test.id),
      }));
      whole = byId(await trial.run('clean', everything, edits, needs));
    }),
  );

  const samples = [...hunt.solved.keys()].flatMap((issue) => hunt.sampleOf(issue));
  const unmoved = samples.find(({ test }) => whole.get(test.id)?.status !== 'passed');
  if (unmoved) decline(`With the patch, "${unmoved.test.title}" still fails a clean run.`);

  // The control: the same copy and test edits without the revert. It shows that the servers serve the tried code.
  const red = [...whole.values()].filter((result) => {
    const before = first.verified.get(result.test.id) ?? first.exploration.latest.get(result.test.id);
    return result.status !== 'skipped' && !isGreen(result) && (!before || isGreen(before));
  });
  const tests = withCompanions([...samples, ...red], whole).map(({ test }) => test);
  const control = await withTrial(first.session, new Map(), (trial) =>
    trial.run('clean', { tests }, second.edits),
  );
  const passesWithout = ({ test }: Result): boolean =>
    control.some((result) => result.test.id === test.id && isGreen(result));
  const needless = samples.find(passesWithout);
  if (needless)
    decline(
      `"${needless.test.title}" passes in a scratch copy without the patch, too. A stale build or a race may be why it failed.`,
    );
  const broken = red.find(passesWithout);
  if (broken) decline(`The patch breaks "${broken.test.title}", so the change may be meant.`);

  await checkDependents(context, files);
  return { outcome: second.outcome, whole };
}

/** Other e2e projects on the same code are judged with their own verified test repairs, as their `fix` would be. */
async function checkDependents(context: Context, files: Map<string, string>): Promise<void> {
  const settings = {
    ...context.settings,
    spec: undefined,
    grep: undefined,
    playwrightProject: undefined,
    testCode: 'fix' as const,
  };
  for (const node of context.graph.filter(({ config, name }) => config && name !== context.project)) {
    const folders = foldersOf(projectOf(context.graph, node, []), node);
    const shared = [...files.keys()]
      .filter((file) => folders.some((folder) => isWithin(folder, file)))
      .join(', ');
    if (!shared) continue;
    context.emit({
      type: 'phase',
      phase: 'validation',
      message: `Checking ${node.name}, which depends on ${shared}`,
    });
    const { outcome } = await withCopy({ ...context, settings }, node, files, (copy) =>
      repairTests(copy, node, async (trial) => requireOwnServer(trial)),
    ).catch((error: unknown) => {
      if (!(error instanceof StablyError)) throw error;
      return decline(`${node.name} depends on ${shared} too, and could not be checked. ${error.title}`);
    });
    const red = outcome.issues.find(({ status }) => status !== 'fixed')?.tests[0]?.title;
    if (!outcome.success)
      decline(`${node.name} depends on ${shared} too, and "${red}" fails there with the patch.`);
  }
}

function decline(reason: string): never {
  throw new StablyError(reason, '', '');
}
