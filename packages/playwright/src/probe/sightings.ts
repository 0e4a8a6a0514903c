import type { Step } from '@stably/contracts';
import { sightingKey } from '@stably/matcher';
import type { Link } from '../link';
import { sightingOf } from './capture';
import { build, quietly } from './chains';
import type { Notebook, Place } from './notebook';

const NOT_AN_ELEMENT = /^(frameLocator|contentFrame|describe)$/;

/** Records what each locator, and each beginning of it, matched. The test does not wait for that. */
export class Sightings {
  private readonly taken = new Set<string>();
  private readonly underWay = new Set<Promise<void>>();

  constructor(private readonly link: Link) {}

  take(notebook: Notebook, { operation, steps, stack }: Place): void {
    for (const [index, step] of steps.entries()) {
      const chain: Step[] = steps.slice(0, index + 1);
      const key = sightingKey(chain);
      // The same words can mean another element at another step of the test.
      const occasion = JSON.stringify([key, index === steps.length - 1 && stack[0]]);
      if (NOT_AN_ELEMENT.test(step.method) || this.taken.has(occasion)) continue;
      this.taken.add(occasion);
      const taking = quietly(operation.page, async () => {
        const sighting = await sightingOf(build(operation.scope, chain));
        if (sighting) await this.link.call('sighting', { ...notebook.attempt, key, sighting });
        else this.taken.delete(occasion);
      })
        .catch(() => void this.taken.delete(occasion))
        .finally(() => this.underWay.delete(taking));
      this.underWay.add(taking);
    }
  }

  async finish(): Promise<void> {
    // A page that hangs must not hold up the end of its test.
    await Promise.race([
      Promise.all(this.underWay),
      new Promise((resolve) => setTimeout(resolve, 1000).unref()),
    ]);
  }
}
