import { setTimeout as sleep } from 'node:timers/promises';
import type { TestInfo } from '@playwright/test';
import type { Finding, Rename, Signal, Step } from '@stably/contracts';
import { evidenceOf, renamedLocators } from '@stably/matcher';
import type { Link } from '../link';
import type { Attempt as TestAttempt } from '../protocol';
import { userFrames } from '../stack';
import { activityOf } from './activity';
import { build, quietly, stepsOf } from './chains';
import { examineDead } from './dead';
import { examineMismatch, textsOf } from './mismatch';
import type { Attempt, Operation, Scene, Target, Verdict } from './operation';
import { visibleSignals } from './signals';

const FIRST_LOOK_MS = 40;
const SLOWEST_LOOK_MS = 200;
/** The time kept back from a test's timeout to look at the page. */
const LAST_LOOK_MS = 1500;
const MOST_REMEDIES_PER_STEP = 3;

type Timed = TestInfo & { _timeoutManager: { currentSlotDeadline(): number } };
type Course = Pick<Scene, 'operation' | 'target'> & { steps?: Step[] };

/** Watches each step of the tests in one worker, notes what goes wrong, and follows the evidence past dead ends. */
export class Probe {
  private keys = 0;
  /** Renames that each test has followed. */
  private readonly followed = new WeakMap<TestInfo, Rename[]>();
  /** Renames already proven in this worker whose old literal is gone from the app: no need to wait on them again. */
  private readonly settled = new Set<string>();

  constructor(
    private readonly link: Link,
    private readonly testInfo: () => TestInfo,
  ) {}

  signal(signal: Signal): void {
    const test = this.currentTest();
    if (test) void this.link.call('signal', { ...attemptOf(test), signal });
  }

  /** A step that needs its element, or its expected value, and waits for it. */
  async waiting(operation: Operation): Promise<unknown> {
    const test = this.currentTest();
    let course: Course = { operation, target: operation.target };
    for (let remedies = 0; ; remedies++) {
      const { target } = course;
      const attempt =
        remedies === 0 ? operation.attempt(target) : quietly(operation.page, () => operation.attempt(target));
      // A fault of ours, or a page that closed under us, must leave the step's own outcome intact.
      const next =
        test &&
        remedies < MOST_REMEDIES_PER_STEP &&
        (await quietly(operation.page, () => this.watch(test, course, attempt)).catch(() => undefined));
      if (!next) return (await attempt).finish();
      course = { operation, ...next };
    }
  }

  /** A step that is content with no match. It follows only what this test has already followed. */
  async passive(operation: Operation): Promise<unknown> {
    const test = this.currentTest();
    const carried =
      test && (await quietly(operation.page, () => this.carryOver(test, operation)).catch(() => undefined));
    const attempt = await operation.attempt(carried ?? operation.target);
    if (test && !carried)
      await quietly(operation.page, () => this.noteAbsence(test, operation, attempt)).catch(() => {});
    return attempt.finish();
  }

  private async watch(test: Timed, course: Course, attempt: Promise<Attempt>): Promise<Verdict['next']> {
    const startedAt = performance.now();
    const key = this.newKey();
    const state: { ok?: boolean } = {};
    void attempt.then(({ ok }) => (state.ok = ok));
    let look: { version: string; scene: Scene; verdict?: Verdict } | undefined;

    for (let pause = FIRST_LOOK_MS; ; pause = Math.min(pause * 1.2, SLOWEST_LOOK_MS)) {
      await Promise.race([attempt, sleep(pause, undefined, { ref: false })]);
      if (state.ok) {
        if (look?.verdict) await this.link.call('finding', { ...attemptOf(test), key });
        return undefined;
      }
      const left = test._timeoutManager.currentSlotDeadline() - performance.now();
      const waitedOut = state.ok === false || left < Math.min(LAST_LOOK_MS, test.timeout / 10);
      const activity = await activityOf(course.operation.page, left);
      const calm = activity.state !== 'busy' || waitedOut;
      const unchanged = look?.version === activity.version;
      if (!look || !unchanged) {
        if (!calm && this.settled.size === 0) continue;
        const scene = look?.scene ?? (await this.sceneOf(course));
        look = { version: activity.version, scene, verdict: await examine(scene) };
        if (look.verdict) await this.note(test, key, scene, look.verdict, false);
      }
      const { scene, verdict } = look;
      if (verdict?.next && !state.ok && !scene.answer.tolerated && test.expectedStatus === 'passed') {
        const { renames } = verdict.next;
        const gone = renames.every((rename) => !rename.beforeElsewhere);
        const still = unchanged && (activity.state === 'idle' || (activity.state === 'ticking' && gone));
        if (waitedOut || still || renames.every((rename) => this.settled.has(JSON.stringify(rename)))) {
          if (gone) for (const rename of renames) this.settled.add(JSON.stringify(rename));
          this.followed.set(test, [...(this.followed.get(test) ?? []), ...renames]);
          // The repaired test will not spend this time, so it does not count against the timeout.
          if (test.timeout > 0) test.setTimeout(test.timeout + Math.ceil(performance.now() - startedAt));
          await this.note(test, key, scene, verdict, true);
          return verdict.next;
        }
        if (!unchanged) pause = 1;
      }
      if (waitedOut) {
        for (const signal of await visibleSignals(course.operation.page)) this.signal(signal);
        return undefined;
      }
      pause = Math.max(pause, 10);
    }
  }

  private async carryOver(test: TestInfo, operation: Operation): Promise<Target | undefined> {
    const renames = this.followed.get(test)?.filter((rename) => !rename.beforeElsewhere);
    if (!renames?.length || !operation.target.locator) return undefined;
    const scene = await this.sceneOf({ operation, target: operation.target });
    const [renamed] = renamedLocators(scene.steps, renames);
    if (!renamed || scene.answer.optedOut || (await build(operation.scope, scene.steps).count()) > 0)
      return undefined;
    const remedy = {
      kind: 'substitute' as const,
      substitutions: renamed.substitutions,
      wording: renamed.wording,
    };
    const verdict: Verdict = {
      kind: 'absent',
      remedy,
      evidence: renamed.renames.map(evidenceOf),
      against: [],
    };
    await this.note(test, this.newKey(), scene, verdict, true);
    return { ...operation.target, locator: build(operation.scope, renamed.steps) };
  }

  private async noteAbsence(test: TestInfo, operation: Operation, attempt: Attempt): Promise<void> {
    const scene = this.unaskedScene({ operation, target: operation.target });
    const absent = scene.steps.length > 0 && (await build(operation.scope, scene.steps).count()) === 0;
    if (attempt.ok && !absent && !scene.target.expected) return;
    const kind = attempt.ok ? 'absent' : 'mismatch';
    await this.note(test, this.newKey(), scene, { kind, evidence: [], against: [] }, false);
  }

  private unaskedScene({ operation, target, steps }: Course): Omit<Scene, 'answer'> {
    const { root } = this.link.orders;
    return {
      operation,
      target,
      steps: steps ?? (target.locator ? stepsOf(root, target.locator) : []),
      stack: userFrames(root, operation.trace.stack),
    };
  }

  private async sceneOf(course: Course): Promise<Scene> {
    const scene = this.unaskedScene(course);
    const { steps, stack, target } = scene;
    return { ...scene, answer: await this.link.call('ask', { steps, stack, expected: textsOf(target) }) };
  }

  private note(
    test: TestInfo,
    key: string,
    scene: Omit<Scene, 'answer'>,
    verdict: Verdict,
    followed: boolean,
  ): Promise<void> {
    const { operation, target, steps, stack } = scene;
    const { kind, remedy, received, evidence, against } = verdict;
    const finding: Finding = {
      ...{ kind, remedy, received, evidence, against, steps, stack, followed },
      action: operation.action,
      expected: target.expected && textsOf(target),
      url: operation.page.url().split(/[?#]/)[0] ?? '',
    };
    return this.link.call('finding', { ...attemptOf(test), key, finding });
  }

  private newKey(): string {
    return `${process.pid}:${++this.keys}`;
  }

  private currentTest(): Timed | undefined {
    try {
      return this.testInfo() as Timed;
    } catch {
      // Between tests.
      return undefined;
    }
  }
}

function attemptOf(test: TestInfo): TestAttempt {
  return { test: test.testId, retry: test.retry };
}

async function examine(scene: Scene): Promise<Verdict | undefined> {
  const dead = scene.steps.length > 0 && (await build(scene.operation.scope, scene.steps).count()) === 0;
  const verdict = dead ? await examineDead(scene) : await examineMismatch(scene);
  if (!verdict || !scene.answer.optedOut) return verdict;
  const evidence = [
    { kind: 'page' as const, summary: 'A stably-ignore comment opts this step out of repairs' },
  ];
  return { ...verdict, remedy: undefined, next: undefined, evidence: [...verdict.evidence, ...evidence] };
}
