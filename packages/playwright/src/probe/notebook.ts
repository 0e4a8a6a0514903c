import type { TestInfo } from '@playwright/test';
import type { Finding, Signal } from '@stably/contracts';
import type { Link } from '../link';
import { Aftermath } from './aftermath';
import type { Verdict } from './operation';
import { Photographer } from './photographer';
import { findingOf, Sitting, type Place } from './sitting';
import { Witness } from './witness';

let keys = 0;

/** What the probe knows of one attempt at one test, and its line to the process that collects the findings. */
export class Notebook extends Sitting {
  readonly aftermath = new Aftermath(this);
  readonly witness?: Witness;
  readonly photographer: Photographer;

  constructor(
    private readonly link: Link,
    test: TestInfo,
  ) {
    super(link.orders.root, test, (question) => link.call('ask', question));
    if (link.orders.onFailure) this.witness = new Witness(link, test);
    this.photographer = new Photographer(link, test);
  }

  get attempt(): { test: string; retry: number } {
    return { test: this.test.testId, retry: this.test.retry };
  }

  newKey(): string {
    return `${process.pid}:${++keys}`;
  }

  async note(key: string, place: Place, verdict: Verdict, extra: Partial<Finding> = {}): Promise<void> {
    const finding = { ...findingOf(place, verdict), ...extra };
    await this.link.call('finding', { ...this.attempt, key, finding });
    if (verdict.kind !== 'absent' && !verdict.remedy) await this.aftermath.look();
  }

  withdraw(key: string): Promise<void> {
    return this.link.call('finding', { ...this.attempt, key });
  }

  signal(signal: Signal): void {
    void this.link.call('signal', { ...this.attempt, signal });
  }
}
