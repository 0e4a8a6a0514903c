import type { TestInfo } from '@playwright/test';
import type { Finding, Rename, Signal, Step } from '@stably/contracts';
import type { Link } from '../link';
import { userFrames } from '../stack';
import { Aftermath } from './aftermath';
import type { Basics } from './assertions';
import { stepsOf } from './chains';
import { textsOf } from './mismatch';
import type { Operation, Scene, Target, Trail, Verdict } from './operation';
import { Photographer } from './photographer';
import { Witness } from './witness';

/** A step as it stands, after any remedies so far. */
export interface Course {
  operation: Operation;
  target: Target;
  steps?: Step[];
}

export type Place = Pick<Scene, 'target' | 'steps' | 'stack'> & { operation: Basics };

let keys = 0;

/** What the probe knows of one attempt at one test, and its line to the process that collects the findings. */
export class Notebook {
  readonly trail: Trail = {};
  readonly aftermath = new Aftermath(this);
  /** The locators that it has been led past, with where they led. */
  readonly detours: { from: Step[]; verdict: Verdict; renames: Rename[] }[] = [];
  readonly witness?: Witness;
  readonly photographer: Photographer;

  constructor(
    private readonly link: Link,
    readonly test: TestInfo,
  ) {
    if (link.orders.onFailure) this.witness = new Witness(link, test);
    this.photographer = new Photographer(link, test);
  }

  get attempt(): { test: string; retry: number } {
    return { test: this.test.testId, retry: this.test.retry };
  }

  get testIdAttribute(): string {
    return this.test.project.use.testIdAttribute ?? 'data-testid';
  }

  /** Milliseconds until the test, or the hook that it is in, times out. */
  get timeLeft(): number {
    type Timed = { _timeoutManager: { currentSlotDeadline(): number } };
    return (this.test as unknown as Timed)._timeoutManager.currentSlotDeadline() - performance.now();
  }

  /** The repaired test will not spend this time, so it does not count against the timeout. */
  refund(ms: number): void {
    if (this.test.timeout > 0) this.test.setTimeout(this.test.timeout + Math.ceil(ms));
  }

  placeOf({ operation, target, steps }: Omit<Course, 'operation'> & { operation: Basics }): Place {
    const { root } = this.link.orders;
    return {
      operation,
      target,
      steps: steps ?? (target.locator ? stepsOf(root, target.locator) : []),
      stack: userFrames(root, operation.trace.stack),
    };
  }

  async sceneOf(course: Course): Promise<Scene> {
    const place = this.placeOf(course);
    const { steps, stack, target } = place;
    return {
      ...place,
      operation: course.operation,
      root: this.link.orders.root,
      trail: { ...this.trail },
      testIdAttribute: this.testIdAttribute,
      answer: await this.link.call('ask', { steps, stack, expected: textsOf(target) }),
    };
  }

  newKey(): string {
    return `${process.pid}:${++keys}`;
  }

  async note(
    key: string,
    { operation, target, steps, stack }: Place,
    verdict: Verdict,
    extra: Partial<Finding> = {},
  ): Promise<void> {
    const { kind, remedy, received, evidence, against } = verdict;
    const finding: Finding = {
      ...{ kind, remedy, received, evidence, against, steps, stack },
      action: operation.action,
      expected: target.expected && textsOf(target),
      url: operation.page.url().split(/[?#]/)[0] ?? '',
      followed: false,
      ...extra,
    };
    await this.link.call('finding', { ...this.attempt, key, finding });
    if (kind !== 'absent' && !remedy) await this.aftermath.look();
  }

  withdraw(key: string): Promise<void> {
    return this.link.call('finding', { ...this.attempt, key });
  }

  signal(signal: Signal): void {
    void this.link.call('signal', { ...this.attempt, signal });
  }
}
