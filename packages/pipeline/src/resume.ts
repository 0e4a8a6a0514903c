import {
  locatorHealsOf,
  plural,
  remoteHostsOf,
  StablyError,
  type Result,
  type Test,
} from '@stably/contracts';
import { byId, withCompanions } from './explore';
import { isOpen, type Recorded } from './recorded';
import type { Session } from './session';
import { requireTests } from './unsound-runs';

/** The first run of a job: what the record still vouches for, and a probe of the rest. */
export async function resume(session: Session, recorded: Recorded): Promise<Result[]> {
  const { confined } = recorded;
  const current = isOfSameHosts(session, recorded) && recorded.current;
  const listed = await session.list();
  const recordOf = matcherOf(recorded.results);
  const projects = new Set(recorded.results.map(({ test }) => test.project));
  const sharded = recorded.missingShards.length > 0 && !!session.context.found;
  // A title that is made at run time, or was edited since, must not take a failure out of sight.
  const listingOf = matcherOf(listed);
  const strays = new Set(
    recorded.results
      .filter((result) => result.errors.length > 0 && !listingOf(result.test))
      .map(({ test }) => test.file),
  );
  const chosen = listed.filter(({ test }) =>
    confined ? recordOf(test) || strays.has(test.file) : !sharded || projects.has(test.project),
  );
  requireTests(session, chosen, confined ? recorded.id : undefined);
  const nameOf = ({ test }: Result): string => `${test.file} ${test.title}`;
  const covered = new Set(chosen.map(nameOf));
  const leftOut = listed.filter((result) => !covered.has(nameOf(result)));
  session.leftOut = new Set(leftOut.map(({ test }) => test.file));
  if (leftOut.length > 0) {
    const count = plural(new Set(leftOut.map(nameOf)).size, 'test');
    recorded.notes.push(
      `Run ${recorded.id} leaves out ${count} of the suite, so this is no verdict on the whole.`,
    );
  }
  session.memory.add(
    Object.entries(recorded.sightings).filter(([key]) => current || !session.memory.locators.has(key)),
  );

  const results = byId(chosen);
  const open = chosen.filter((result) => {
    const was = current ? recordOf(result.test) : undefined;
    if (!was || isOpen(was)) return true;
    results.set(result.test.id, { ...result, status: was.status, signals: was.signals });
    return false;
  });
  session.context.emit({
    type: 'activity',
    message: `Run ${recorded.id}: ${plural(chosen.length - open.length, 'result')} taken from the record, ${plural(open.length, 'test')} to run`,
  });
  if (open.length === 0) return [...results.values()];

  const tests = withCompanions(open, results).map(({ test }) => test);
  for (const result of await session.run('probe', { tests })) {
    const was = current ? recordOf(result.test) : undefined;
    const healed = locatorHealsOf(was ?? {}).map(({ summary, finding }) => ({
      message: `Auto-heal replaced a locator that matches now: ${summary}`,
      stack: finding?.stack ?? [],
    }));
    const errors = [...(was?.errors ?? []), ...healed];
    // It failed on these very files and passes now with no help.
    const flaky =
      errors.length > 0 && result.status === 'passed' && !result.findings.some(({ followed }) => followed);
    results.set(result.test.id, flaky ? { ...result, status: 'flaky', errors } : result);
  }
  return [...results.values()];
}

/** A failure of a deployed app says nothing of a local one, which would pass and make it look like a race. */
function isOfSameHosts({ context, servers }: Session, { id, hosts, confined }: Recorded): boolean {
  const here = context.redactor.record(remoteHostsOf(servers.config.baseURLs));
  const other = hosts.find((own) => own.join() !== here.join());
  if (!other || !(confined || context.found)) return !other;
  const named = (list: string[]): string => list.join(', ') || 'a local server';
  throw new StablyError(
    `Run ${id} tested ${named(other)}, and the Playwright config now points at ${named(here)}.`,
    'Its results say nothing about another app.',
    'Set the variables that the run had, such as BASE_URL, or record a new run.',
  );
}

/** A report of another Playwright version may have other ids. */
export function matcherOf<T extends Result>(results: T[]): (test: Test) => T | undefined {
  const keysOf = ({ id, project, file, title }: Test): string[] => [
    id,
    JSON.stringify([project, file, title]),
  ];
  const known = new Map(
    results.flatMap((result) => keysOf(result.test).map((key) => [key, result] as const)),
  );
  return (test) =>
    keysOf(test)
      .map((key) => known.get(key))
      .find(Boolean);
}
