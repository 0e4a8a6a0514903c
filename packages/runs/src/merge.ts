import {
  groupBy,
  locatorHealsOf,
  unique,
  type MergedRun,
  type Part,
  type RecordedResult,
  type RecordedRun,
} from '@stably/contracts';

/** Where jobs disagree about a test, the earlier status here wins. */
const WORST_FIRST: RecordedResult['status'][] = ['failed', 'flaky', 'blocked', 'passed', 'skipped'];

export function isRed({ results, errors }: Part): boolean {
  return errors.length > 0 || results.some(({ status }) => status === 'failed' || status === 'blocked');
}

/** Only the CI service's own count proves a re-run: a matrix job that waited for a runner also starts later. */
function repeats(later: Part, earlier: Part): boolean {
  if (!((later.job?.attempt ?? NaN) > (earlier.job?.attempt ?? NaN))) return false;
  const ran = new Set(later.results.filter(({ status }) => status !== 'blocked').map(({ test }) => test.id));
  return earlier.results.every(({ test, status }) => status === 'blocked' || ran.has(test.id));
}

/** Matrix jobs can look alike, so a re-run stands in for one earlier part and no more. */
function latestAttempts(parts: Part[]): Part[] {
  const replaced = new Set<Part>();
  const alike = groupBy(parts, ({ config, shard, leg, job }) =>
    JSON.stringify([config, shard, leg, job?.name]),
  );
  for (const group of alike.values()) {
    const likeliest = group.toSorted(
      (a, b) => Number(isRed(b)) - Number(isRed(a)) || b.results.length - a.results.length,
    );
    for (const later of group) {
      const earlier = likeliest.find((part) => !replaced.has(part) && repeats(later, part));
      if (earlier) replaced.add(earlier);
    }
  }
  return parts.filter((part) => !replaced.has(part));
}

/** What sets apart the jobs that ran one shard of one leg. */
function traitsOf({ job, results }: Part): string[] {
  return [
    job?.name ?? '',
    unique(results.map(({ test }) => test.project))
      .sort()
      .join(', '),
  ];
}

/** Each shard of a leg must have come from as many jobs as any other. */
function missingFromLeg(parts: [Part, ...Part[]]): string[] {
  const [{ shard, leg }] = parts;
  const jobs = Array.from({ length: shard?.total ?? 0 }, (_, at) =>
    unique(parts.filter((part) => part.shard?.current === at + 1).map(traitsOf)),
  );
  const fullest = jobs.reduce((a, b) => (b.length > a.length ? b : a), []);
  return jobs.flatMap((present, at) => {
    const name = (...notes: (string | undefined)[]): string =>
      `${at + 1}/${jobs.length}${notes.some(Boolean) ? ` (${notes.filter(Boolean).join(', ')})` : ''}`;
    if (present.length === fullest.length) return [];
    if (present.length === 0) return name(leg);
    const absent = fullest.filter((traits) => !present.some((other) => other.join() === traits.join()));
    return absent.length === fullest.length - present.length
      ? absent.map((traits) => name(leg, ...traits.filter((trait, n) => trait !== present[0]?.[n])))
      : name(leg, `${fullest.length - present.length} of ${fullest.length} jobs`);
  });
}

function worstOf(results: RecordedResult[]): RecordedResult {
  const rank = (result: RecordedResult): number =>
    WORST_FIRST.indexOf(result.status) - (locatorHealsOf(result).length > 0 ? 0.5 : 0);
  return results.reduce((worst, next) => (rank(next) <= rank(worst) ? next : worst));
}

/** One project's shards, matrix jobs and atomized targets as one. Undefined where the run has none of them. */
export function mergeParts(run: RecordedRun, project: string): MergedRun | undefined {
  const parts = latestAttempts(run.parts.filter((part) => part.project === project));
  if (parts.length === 0) return undefined;
  const results = [...groupBy(parts, ({ config }) => config).values()].flatMap((ofConfig) => {
    const all = ofConfig.flatMap((part) => part.results);
    return [...groupBy(all, ({ test }) => test.id).values()].map(worstOf);
  });
  const legs = groupBy(parts, ({ config, shard, leg }) => JSON.stringify([config, shard?.total, leg]));
  const sightings = groupBy(
    parts.flatMap((part) => Object.entries(part.sightings ?? {})),
    ([key]) => key,
  );
  const red = parts.filter((part) => part.results.some(({ status }) => status === 'failed'));
  return {
    id: run.id,
    results,
    errors: unique(parts.flatMap(({ errors }) => errors)),
    trees: unique(parts.map(({ tree }) => tree)),
    hosts: unique((red.length > 0 ? red : parts).flatMap(({ hosts }) => (hosts ? [hosts] : []))),
    missingShards: unique([...legs.values()].flatMap(missingFromLeg)),
    sightings: Object.fromEntries(
      [...sightings].map(([key, entries]) => [key, unique(entries.flatMap(([, seen]) => seen))]),
    ),
  };
}
