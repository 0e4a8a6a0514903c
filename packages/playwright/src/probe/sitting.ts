import type { TestInfo } from '@playwright/test';
import type { Finding, Question, Rename, Step } from '@stably/contracts';
import type { Answer } from '../protocol';
import { userFrames } from '../stack';
import type { Basics } from './assertions';
import { stepsOf } from './chains';
import { textsOf } from './mismatch';
import type { Operation, Scene, Target, Trail, Verdict } from './operation';

/** The time kept back from a test's timeout to look at the page. */
const LAST_LOOK_MS = 1500;
const REFUND_EVERY_MS = 500;

/** A step as it stands, after any remedies so far. */
export interface Course {
  operation: Operation;
  target: Target;
  steps?: Step[];
}

export type Place = Pick<Scene, 'target' | 'steps' | 'stack'> & { operation: Basics };

/** One attempt at one test: its clock, where it has been, and who answers questions about its steps. */
export class Sitting {
  readonly trail: Trail = {};
  /** The locators that it has been led past, with where they led. */
  readonly detours: { from: Step[]; verdict: Verdict; renames: Rename[] }[] = [];

  constructor(
    private readonly root: string,
    readonly test: TestInfo,
    private readonly ask: (question: Question) => Promise<Answer>,
  ) {}

  get testIdAttribute(): string {
    return this.test.project.use.testIdAttribute ?? 'data-testid';
  }

  /** Milliseconds until the test, or the hook that it is in, times out. */
  get timeLeft(): number {
    type Timed = { _timeoutManager: { currentSlotDeadline(): number } };
    return (this.test as unknown as Timed)._timeoutManager.currentSlotDeadline() - performance.now();
  }

  /** Only the time for a last look at the page is left. */
  get isLate(): boolean {
    return this.timeLeft < Math.min(LAST_LOOK_MS, this.test.timeout / 6);
  }

  /** The repaired test will not spend this time, so it does not count against the timeout. */
  refund(ms: number): void {
    // In `beforeAll` or a fixture with its own timeout, `setTimeout` sets that one, and `timeout` still reads the test's.
    type Timed = { _timeoutManager: { _running?: { slot: { timeout: number } } } };
    const { timeout } = (this.test as unknown as Timed)._timeoutManager._running?.slot ?? this.test;
    if (timeout > 0) this.test.setTimeout(timeout + Math.ceil(ms));
  }

  /** A long wait for stably, as on a very large diff, must not time the test out. */
  onOurTime<T>(work: Promise<T>): Promise<T> {
    const timer = setInterval(() => this.refund(REFUND_EVERY_MS), REFUND_EVERY_MS).unref();
    return work.finally(() => clearInterval(timer));
  }

  placeOf({ operation, target, steps }: Omit<Course, 'operation'> & { operation: Basics }): Place {
    return {
      operation,
      target,
      steps: steps ?? (target.locator ? stepsOf(this.root, target.locator) : []),
      stack: userFrames(this.root, operation.trace.stack),
    };
  }

  async sceneOf(course: Course): Promise<Scene> {
    const place = this.placeOf(course);
    const { steps, stack, target } = place;
    return {
      ...place,
      operation: course.operation,
      root: this.root,
      trail: { ...this.trail },
      testIdAttribute: this.testIdAttribute,
      answer: await this.ask({ steps, stack, expected: textsOf(target) }),
    };
  }
}

export function findingOf({ operation, target, steps, stack }: Place, verdict: Verdict): Finding {
  const { kind, remedy, received, evidence, against } = verdict;
  return {
    ...{ kind, remedy, received, evidence, against, steps, stack },
    action: operation.action,
    expected: target.expected && textsOf(target),
    url: operation.page.url().split(/[?#]/)[0] ?? '',
    followed: false,
  };
}
