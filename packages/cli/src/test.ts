import { locatorHealsOf, RUN_CONFIG, StablyError, unique, type Part } from '@stably/contracts';
import { currentRunId, recordFailedStart, recordTests, type RecordRequest } from '@stably/runs';
import { settingsOf, type Ending, type Invocation } from './invocation';
import { narrowToProjects } from './playwright-projects';
import { configsOf, ownConfig } from './suites';

/** Above this, an exit code tells of a signal. */
const SIGNALLED = 128;

interface Flags {
  nxProject?: string[];
  affected?: boolean;
  autofix?: boolean;
}

interface Outcome {
  config: string;
  exitCode: number;
  part?: Part;
}

function hasFlag(args: string[], names: string): boolean {
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  return own.some((arg) => names.split(' ').includes(arg.replace(/=.*/s, '')));
}

async function configsFor(invocation: Invocation, { nxProject, affected }: Flags): Promise<string[]> {
  if (nxProject || affected) {
    const { select } = await import('./selection');
    const { graph, projects = [] } = await select(invocation, { project: nxProject, affected });
    return projects.flatMap(
      (name) => invocation.config ?? graph.find((node) => node.name === name)?.config ?? [],
    );
  }
  const configs = configsOf(invocation);
  const own = ownConfig(invocation, configs);
  return own ? [own] : configs;
}

/** Neither a config with no matching test, nor one that cannot start, keeps the others from running. */
async function recordOneOfSeveral(request: RecordRequest): Promise<Omit<Outcome, 'config'>> {
  try {
    return await recordTests({ ...request, args: ['--pass-with-no-tests', ...request.args] });
  } catch (error) {
    // Every config shares that file.
    if (error instanceof StablyError && error.title.includes(RUN_CONFIG)) throw error;
    (await import('./faults')).printFault(error);
    return { exitCode: 1 };
  }
}

async function runAll(
  invocation: Invocation,
  configs: string[],
  args: string[],
  runId: string,
): Promise<Outcome[]> {
  const { root, json } = invocation;
  const choose: RecordRequest['choose'] = async (brief) =>
    process.env['ANTHROPIC_API_KEY'] ? (await import('./choose')).choose(root, brief) : undefined;
  const asked = configs.map((config): RecordRequest => ({
    root,
    config,
    args,
    runId,
    toStderr: json,
    choose,
  }));
  const isOne = asked.length === 1 || hasFlag(args, '--help -h');
  const requests = isOne ? asked.slice(0, 1) : await narrowToProjects(asked, args);

  const outcomes: Outcome[] = [];
  for (const request of requests) {
    const { config } = request;
    if (!isOne) process.stderr.write(`\n${config}\n`);
    const outcome = await (isOne ? recordTests(request) : recordOneOfSeveral(request));
    outcomes.push({ config, ...outcome });
    if (outcome.exitCode !== 0 && !outcome.part && !hasFlag(args, '--list')) {
      // A damaged store must not take the place of Playwright's exit code.
      await recordFailedStart(root, config, runId).catch(() => undefined);
    }
    if (outcome.exitCode > SIGNALLED) break;
  }
  const isEmpty = outcomes.every(
    ({ exitCode, part }) => exitCode === 0 && part?.results.length === 0 && !part.shard,
  );
  if (!isOne && isEmpty && !hasFlag(args, '--pass-with-no-tests --only-changed')) {
    throw new StablyError(
      'No tests were found.',
      `None of ${configs.join(', ')} has one that matches.`,
      'Widen the selection, or add --pass-with-no-tests.',
    );
  }
  return outcomes;
}

function summaryOf({ config, exitCode, part }: Outcome): object {
  const tests: Record<string, number> = { passed: 0, failed: 0, flaky: 0, skipped: 0, blocked: 0 };
  for (const { status } of part?.results ?? []) tests[status] = (tests[status] ?? 0) + 1;
  const heals = part?.results.flatMap((result) => result.heals ?? []) ?? [];
  return { config, project: part?.project, exitCode, tests, ...(heals.length > 0 && { heals }) };
}

function firstFailure(outcomes: { exitCode: number }[]): number {
  return outcomes.find(({ exitCode }) => exitCode !== 0)?.exitCode ?? 0;
}

export async function test(invocation: Invocation, args: string[], flags: Flags): Promise<Ending> {
  const { root, say, scope } = invocation;
  const configs = await configsFor(invocation, flags);
  if (configs.length === 0) {
    say('No e2e project is affected.');
    return { exitCode: 0, document: { configs: [] } };
  }
  const runId = currentRunId(process.env);
  const outcomes = await runAll(invocation, configs, args, runId);
  const interrupted = outcomes.find(({ exitCode }) => exitCode > SIGNALLED);
  const document = {
    runId: outcomes.some(({ part }) => part) ? runId : undefined,
    configs: outcomes.map(summaryOf),
  };
  const ending = { exitCode: interrupted?.exitCode ?? firstFailure(outcomes), document };

  // A config that does not load, or a filter that finds nothing, is not for `fix` to turn green.
  const red = outcomes.filter(({ exitCode, part }) =>
    exitCode === 0
      ? part?.results.some((result) => locatorHealsOf(result).length > 0)
      : part?.results.some(({ status }) => ['failed', 'flaky'].includes(status)),
  );
  if (red.length === 0) return ending;

  const isShard = red.some(({ part }) => (part?.shard?.total ?? 1) > 1);
  const isAttended = hasFlag(args, '--ui --ui-host --ui-port --debug') || !!process.env['PWDEBUG'];
  const mayFix = !interrupted && !isShard && !isAttended;
  if (!mayFix || !(flags.autofix ?? (await settingsOf(root)).autofix)) {
    const command = ['npx --no stably fix', runId, ...scope].join(' ');
    // Playwright's stdout may be a JSON report.
    process.stderr.write(
      `\nTo repair these ${firstFailure(red) ? 'failures' : 'locators'}${isShard ? ', once every shard has ended' : ''}: ${command}\n`,
    );
    return ending;
  }
  const { repair } = await import('./repair');
  const project = unique(red.flatMap(({ part }) => part?.project ?? []));
  const fixed = await repair(invocation, 'fix', { runId, project });
  return {
    exitCode: firstFailure([fixed, ...outcomes.filter((outcome) => !red.includes(outcome))]),
    document: { ...document, ...fixed.document },
  };
}
