import type { Edit, Finding, Result } from '@stably/contracts';
import { deadLocator } from './dead-locator';
import { earlyRead } from './early-read';
import type { Healer, HealingContext } from './healer';
import { lateListener } from './late-listener';
import { lateOverlay } from './late-overlay';
import { missingAwait } from './missing-await';
import { goneStep } from './gone-step';
import { movedElement } from './moved-element';
import { movedRoute } from './moved-route';
import { newOverlay } from './new-overlay';
import { newStep } from './new-step';
import { openRequest } from './open-request';
import { previousPage } from './previous-page';
import { rewordedText } from './reworded-text';
import { sleep } from './sleep';
import { slowResponse } from './slow-response';

/** In the order in which they are tried. */
const RACES = [missingAwait, sleep, earlyRead, lateListener, lateOverlay, openRequest, slowResponse];
const HEALERS: Healer[] = [
  ...RACES,
  deadLocator,
  rewordedText,
  movedElement,
  movedRoute,
  newStep,
  newOverlay,
  goneStep,
  previousPage,
];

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
