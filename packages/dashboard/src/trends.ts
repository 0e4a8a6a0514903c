import { setImmediate } from 'node:timers/promises';
import { groupBy, type RecordedResult, type Test } from '@stably/contracts';
import { listRuns, type RunSummary } from '@stably/runs';
import { digest } from '@stably/workspace';
import type { Links } from './files';
import { healsOf, readByProject, type HealView } from './run-view';

const RUNS_READ = 200;
const MOST_SHOWN = 100;
const OUTCOMES_SHOWN = 20;

export interface FlakyTest {
  test: Test;
  project: string;
  flakes: number;
  runs: number;
  /** The run of its last flake. */
  lastRun: string;
  /** Oldest first. */
  recent: RecordedResult['status'][];
}

export type RepeatedHeal = HealView & { times: number; lastRun: string; lastAt: string };

export interface Trend<T> {
  /** How many of the newest runs were looked at. */
  runs: number;
  items: T[];
}

interface Outcome extends Pick<RecordedResult, 'test' | 'status'> {
  key: string;
  project: string;
  run: string;
  /** Stands for the files that it ran against, where they are known. */
  tree?: string;
}

interface Extract {
  outcomes: Outcome[];
  heals: Omit<RepeatedHeal, 'times'>[];
}

/** A test flaked where it passed on a retry, or failed against the very files with which it also passed. */
function flakinessOf(outcomes: [Outcome, ...Outcome[]]): FlakyTest[] {
  const green = new Set(outcomes.filter(({ status }) => status !== 'failed').map(({ tree }) => tree));
  const flakes = outcomes.filter(
    ({ status, tree }) => status === 'flaky' || (status === 'failed' && tree && green.has(tree)),
  );
  const [{ test, project }] = outcomes;
  const recent = outcomes.slice(0, OUTCOMES_SHOWN).map(({ status }) => status);
  const counts = { flakes: flakes.length, runs: outcomes.length };
  return flakes[0] ? [{ test, project, ...counts, lastRun: flakes[0].run, recent: recent.reverse() }] : [];
}

/** What the newest runs show together. Each run is read once. */
export class Trends {
  #known = new Map<string, Extract>();

  constructor(
    private readonly root: string,
    private readonly links: Links,
  ) {}

  async flaky(): Promise<Trend<FlakyTest>> {
    const extracts = await this.#extracts();
    const outcomes = extracts.flatMap((extract) => extract.outcomes);
    const items = [...groupBy(outcomes, ({ key }) => key).values()]
      .flatMap(flakinessOf)
      .sort((a, b) => b.flakes - a.flakes || a.runs - b.runs);
    return { runs: extracts.length, items: items.slice(0, MOST_SHOWN) };
  }

  async heals(): Promise<Trend<RepeatedHeal>> {
    const extracts = await this.#extracts();
    const alike = groupBy(
      extracts.flatMap(({ heals }) => heals),
      ({ project, site, test, summary }) => JSON.stringify([project, site ?? test.id, summary]),
    );
    const items = [...alike.values()].map((heals) => ({ ...heals[0], times: heals.length }));
    return { runs: extracts.length, items: items.slice(0, MOST_SHOWN) };
  }

  /** Newest first. */
  async #extracts(): Promise<Extract[]> {
    const fresh = new Map<string, Extract>();
    for (const run of listRuns(this.root).slice(0, RUNS_READ)) {
      const state = JSON.stringify(run);
      // Jobs that stream here get their answers in between.
      fresh.set(state, this.#known.get(state) ?? (await setImmediate(this.#read(run))));
    }
    this.#known = fresh;
    return [...fresh.values()];
  }

  #read({ id, startedAt }: RunSummary): Extract {
    const runs = readByProject(this.root, id);
    return {
      outcomes: runs.flatMap(({ project, results, trees }) => {
        const tree = trees.every(Boolean) ? digest(JSON.stringify(trees)) : undefined;
        return results
          .filter(({ status }) => status !== 'skipped' && status !== 'blocked')
          .map(({ test, status }) => ({
            key: `${project} ${test.id}`,
            test,
            status,
            project,
            run: id,
            tree,
          }));
      }),
      heals: runs
        .flatMap((run) => healsOf(this.links, run))
        .map((heal) => ({ ...heal, lastRun: id, lastAt: startedAt })),
    };
  }
}
