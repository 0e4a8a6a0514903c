import type { Edit, Finding, Result } from '@stably/contracts';
import { deadLocator } from './dead-locator';
import type { Healer, HealingContext } from './healer';
import { rewordedText } from './reworded-text';

const HEALERS: Healer[] = [deadLocator, rewordedText];

/** The findings that the healers can add to those of the probe. */
export async function diagnose(result: Result, context: HealingContext): Promise<Finding[]> {
  const found = await Promise.all(HEALERS.map((healer) => healer.diagnose?.(result, context) ?? []));
  return found
    .flat()
    .filter(({ stack, steps }) => ![{ stack }, ...steps].some((at) => context.tracer.isOptedOut(at.stack)));
}

export function propose(finding: Finding, context: HealingContext): Edit[][] {
  return HEALERS.flatMap((healer) => healer.propose(finding, context));
}
