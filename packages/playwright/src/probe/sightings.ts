import type { Page } from '@playwright/test';
import { placeSighted, SIGHTINGS_PER_LOCATOR, type Sighting, type Site, type Step } from '@stably/contracts';
import { sightingKey } from '@stably/matcher';
import { sightingOf } from './capture';
import { quietly, type Scope } from './chains';

const NOT_AN_ELEMENT = /^(frameLocator|contentFrame|describe)$/;

/** A locator, at the step of a test that uses it. */
export interface Use {
  page: Page;
  scope: Scope;
  steps: Step[];
  site?: Site;
}

/** Records what each locator, and each beginning of it, matched. The test does not wait for that. */
export class Sightings {
  private readonly taken = new Set<string>();
  private readonly underWay = new Set<Promise<boolean>>();
  /** For each locator, the element of each of its sightings. */
  private readonly seen = new Map<string, string[]>();

  /** `patience` is how many sightings a locator gets that keeps matching the same elements. */
  constructor(private readonly patience: number) {}

  /** Answers whether nothing is left to take. */
  async take(
    { page, scope, steps, site }: Use,
    keep: (key: string, sighting: Sighting) => unknown,
  ): Promise<boolean> {
    const takings = steps.map((step, index) => {
      const chain = steps.slice(0, index + 1);
      const key = sightingKey(chain);
      // The same words can mean another element at another step of the test.
      const occasion = JSON.stringify([key, index === steps.length - 1 && site]);
      if (NOT_AN_ELEMENT.test(step.method) || this.taken.has(occasion)) return true;
      const earlier = this.seen.get(key) ?? [];
      if (earlier.length >= this.patience || new Set(earlier).size >= SIGHTINGS_PER_LOCATOR) return true;
      this.seen.set(key, earlier);
      this.taken.add(occasion);
      const taking = quietly(page, async () => {
        const sighting = await sightingOf(scope, chain);
        if (!sighting) return false;
        earlier.push(placeSighted(sighting));
        await keep(key, sighting);
        return true;
      })
        .catch(() => false)
        .then((found) => {
          if (!found) this.taken.delete(occasion);
          this.underWay.delete(taking);
          return found;
        });
      this.underWay.add(taking);
      return taking;
    });
    return (await Promise.all(takings)).every(Boolean);
  }

  async finish(): Promise<void> {
    // A page that hangs must not hold up the end of its test.
    await Promise.race([
      Promise.all(this.underWay),
      new Promise((resolve) => setTimeout(resolve, 1000).unref()),
    ]);
  }
}
