import { isChain, isText, type Step, type Text, type Value } from '@stably/contracts';
import { selectorParts } from './selector';
import type { SelectorPart } from './selector-part';
import type { Place } from './slots';

/** A value by which a step finds elements. */
export interface Part {
  step: Step;
  /** The option that holds it, or else it is in `arg`. */
  key?: string;
  place: Place;
  value: Text;
  /** Where it is, when the argument is a selector. */
  selector?: SelectorPart;
}

const ARGUMENTS: Record<string, Omit<Place, 'operator'>> = {
  getByText: { kind: 'text' },
  getByLabel: { kind: 'label' },
  getByPlaceholder: { kind: 'attribute', attribute: 'placeholder' },
  getByAltText: { kind: 'attribute', attribute: 'alt' },
  getByTitle: { kind: 'attribute', attribute: 'title' },
  getByTestId: { kind: 'testId' },
  getByRole: { kind: 'role' },
};

const OPTIONS: Record<string, Place['kind']> = {
  name: 'name',
  description: 'name',
  level: 'level',
  hasText: 'text',
  hasNotText: 'text',
};

export function partsOfStep(step: Step): Part[] {
  const { method, arg, options = {} } = step;
  const operator = options['exact'] === true || method === 'getByTestId' ? '=' : '*=';
  const parts: Part[] = [];
  const place = ARGUMENTS[method];
  if (place && isText(arg)) parts.push({ step, place: { ...place, operator }, value: arg });
  if ((method === 'locator' || method === 'frameLocator') && typeof arg === 'string') {
    parts.push(
      ...selectorParts(arg).map((selector) => ({
        step,
        place: selector.place,
        value: selector.value,
        selector,
      })),
    );
  }
  for (const [key, option] of Object.entries(options)) {
    const kind = OPTIONS[key];
    const value = typeof option === 'number' ? String(option) : option;
    if (kind && isText(value)) parts.push({ step, key, place: { kind, operator }, value });
  }
  return parts;
}

/** The parts of a chain and of the chains inside it. */
export function partsOfChain(steps: Step[]): Part[] {
  const nested = (value: Value | undefined): Part[] => (isChain(value) ? partsOfChain(value.steps) : []);
  return steps.flatMap((step) => [
    ...partsOfStep(step),
    ...[step.arg, ...Object.values(step.options ?? {})].flatMap(nested),
  ]);
}

export function isStructural(kind: Place['kind']): kind is 'tag' | 'role' | 'level' {
  return kind === 'tag' || kind === 'role' || kind === 'level';
}
