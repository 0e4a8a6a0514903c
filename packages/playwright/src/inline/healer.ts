import { AsyncResource } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page, TestInfo } from '@playwright/test';
import { memoize, type Brief, type Step } from '@stably/contracts';
import { sightingKey } from '@stably/matcher';
import { showHeal } from '../heals';
import { activityOf } from '../probe/activity';
import type { Basics } from '../probe/assertions';
import { carriedOver } from '../probe/carry';
import { build, quietly, stepsOf } from '../probe/chains';
import type { Ending, Operation, Scene } from '../probe/operation';
import { findingOf, Sitting } from '../probe/sitting';
import type { Choice } from '../protocol';
import { counsel, type Adviser, type Whereabouts } from './counsel';
import { examineDescribed, type Cure } from './examine';
import { showsFault } from './faults';

const FIRST_LOOK_MS = 150;
const LOOK_EVERY_MS = 100;

export type Chooser = (brief: Brief) => Promise<Choice | undefined>;

class Case extends Sitting {
  /** The locators with which the test has accepted, or asked about, an absence. */
  readonly absences: Step[][] = [];
  readonly shown = new Set<string>();
}

/** Leads the tests of one worker past their dead locators. Whatever goes wrong in it, the step goes on as written. */
export class Healer {
  private readonly cases = new WeakMap<TestInfo, Case>();
  /** Calls made from within the test's call would pass for a part of it. */
  private readonly outside = new AsyncResource('stably');
  /** A locator that has matched at an address is not stale there: when it misses, the app is in another state. */
  private readonly living = new Set<string>();
  private healed?: TestInfo;

  constructor(
    private readonly where: Whereabouts,
    private readonly testInfo: () => TestInfo | undefined,
    private readonly choose: Chooser,
  ) {}

  get hasHealed(): boolean {
    return !!this.healed && this.healed === this.testInfo();
  }

  aside<T>(page: Page, calls: () => Promise<T>): Promise<T> {
    return this.outside.runInAsyncScope(() => quietly(page, calls));
  }

  mayHeal(step: Basics): boolean {
    return this.testInfo()?.expectedStatus === 'passed' && !this.living.has(occasionOf(step));
  }

  /** Watches a step while it waits. Answers once it has ended, has a successor, or is known to get none. */
  async attend(
    operation: Operation,
    pending: Promise<Ending>,
  ): Promise<{ successor?: Locator; ending?: Ending }> {
    const occasion = occasionOf(operation);
    const state: { ending?: Ending } = {};
    const ended = pending.then((ending) => {
      state.ending = ending;
      if (ending.ok && occasion === occasionOf(operation)) this.living.add(occasion);
    });
    const startedAt = performance.now();
    await Promise.race([ended, sleep(FIRST_LOOK_MS, undefined, { ref: false })]);
    const current = state.ending?.ok ? undefined : this.current();
    if (!current) return state;

    const search = this.aside(operation.page, async () => {
      const found = await this.search(current, operation, state);
      if (!found || state.ending?.ok || this.testInfo() !== current.test) return undefined;
      await this.show(current, found.scene, found.cure);
      current.refund(performance.now() - startedAt);
      return found.cure.verdict.next?.target.locator;
    }).catch(() => undefined);
    const passed = ended.then(() => (state.ending?.ok ? undefined : search));
    return { successor: await Promise.race([search, passed]), ending: state.ending };
  }

  /** A dead locator is always absent, so a step that looks for an absence must look for the successor's. */
  async carry(step: Basics): Promise<Locator | undefined> {
    const current = this.current();
    if (!current) return undefined;
    const steps = stepsOf('', step.target.locator as Locator);
    const carried = carriedOver(current, steps);
    if (!carried) return void current.absences.push(steps);
    const count = await this.aside(step.page, () => build(step.scope, steps).count()).catch(() => 1);
    return count === 0 ? build(step.scope, carried.steps) : undefined;
  }

  private async search(
    current: Case,
    operation: Operation,
    state: { ending?: Ending },
  ): Promise<{ scene: Scene; cure: Cure } | undefined> {
    const { page, scope, target } = operation;
    const isDead = async (): Promise<boolean> =>
      (await build(scope, stepsOf('', target.locator as Locator)).count()) === 0;
    for (; !state.ending?.ok && (await isDead()); await sleep(LOOK_EVERY_MS)) {
      const waitedOut = !!state.ending || current.isLate;
      const before = await activityOf(page, Infinity);
      // A page that is still at work may yet show the element, however late.
      if (before.state === 'idle' || (before.state === 'ticking' && waitedOut)) {
        if (await showsFault(page)) return undefined;
        const scene = await current.sceneOf({ operation, target });
        const cure = await examineDescribed(scene, await this.adviser(this.where), this.choose);
        if (!cure || passedOver(current, cure)) return undefined;
        const after = await activityOf(page, Infinity);
        const isSame = after.state !== 'busy' && (waitedOut || after.version === before.version);
        if (isSame && (await isDead()) && !(await showsFault(page))) return { scene, cure };
      }
      if (waitedOut) break;
    }
    return undefined;
  }

  private async show(current: Case, scene: Scene, { verdict, decidedBy }: Cure): Promise<void> {
    const summary = verdict.evidence[0]?.summary ?? '';
    const finding = { ...findingOf(scene, verdict), followed: true };
    const [site] = scene.stack;
    const adviser = await this.adviser(this.where);
    const occasion = JSON.stringify([summary, site]);
    if (!current.shown.has(occasion))
      showHeal(current.test, adviser.redact({ kind: 'locator', summary, site, decidedBy, finding }));
    current.shown.add(occasion);
    current.detours.push({ from: scene.steps, verdict, renames: [] });
    this.healed = current.test;
  }

  private readonly adviser = memoize((where: Whereabouts): Promise<Adviser> => counsel().adviserFor(where));

  private current(): Case | undefined {
    const test = this.testInfo();
    if (test && !this.cases.has(test)) {
      const ask: Adviser['ask'] = async (question) => (await this.adviser(this.where)).ask(question);
      this.cases.set(test, new Case(this.where.root, test, ask));
    }
    return test && this.cases.get(test);
  }
}

function occasionOf({ page, target }: Basics): string {
  return `${page.url()} ${sightingKey(stepsOf('', target.locator as Locator))}`;
}

/** Whether the test has already found this locator absent, which then proved nothing. */
function passedOver({ absences }: Case, { verdict }: Cure): boolean {
  const detours = [{ from: [], verdict, renames: [] }];
  return absences.some((steps) => carriedOver({ detours }, steps));
}
