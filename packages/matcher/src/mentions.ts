import { collapse, HOLE, isPattern, type SourceElement, type Step, type Text } from '@stably/contracts';
import { fragmentOf } from './fragment';
import { domTag, mayHaveRole } from './roles';
import { plain } from './selector-part';
import { affinity, isComponent, readsWording, type Place } from './slots';
import { isStructural, partsOfStep, type Part } from './step-parts';
import { fillOf } from './template';
import { fold, isTrivial } from './words';

/** Whether the last step of a locator that has words describes this element. */
export function mentions(steps: Step[], element: SourceElement): boolean {
  const parts = steps
    .map((step) =>
      partsOfStep(step).filter(({ key, selector }) => key !== 'hasNotText' && selector?.own !== false),
    )
    .filter((own) => own.some(({ place }) => !isStructural(place.kind)))
    .at(-1);
  return parts?.every((part) => describes(part, element)) ?? false;
}

function describes({ place, value }: Part, element: SourceElement): boolean {
  if (place.kind === 'role') return mayHaveRole(element, plain(value));
  if (place.kind === 'tag')
    return domTag(element.tag) === plain(value).toLowerCase() || isComponent(element.tag);
  return place.kind === 'level' || fitsElement(place, value, element);
}

export function fitsElement(place: Place, value: Text, { tag, text, attributes }: SourceElement): boolean {
  return Object.entries({ ...attributes, text })
    .filter(([slot]) => {
      const grade = affinity(place, slot, tag);
      // Any attribute may be the test id, but one that is plainly something else is likelier to be just that.
      return place.kind === 'testId' ? grade === 'direct' || (grade && /^data-|^id$/.test(slot)) : grade;
    })
    .flatMap(([, written]) => (place.attribute === 'class' ? [written, ...written.split(' ')] : [written]))
    .some((written) => fits(place, value, written));
}

function fits(place: Place, value: Text, written: string): boolean {
  if (isPattern(value)) return new RegExp(value.regex, value.flags).test(written.replaceAll(HOLE, '1'));
  const whole = place.operator === '=' || place.operator === '~=';
  const [text, template] =
    readsWording(place) && !whole ? [fold(collapse(value)), fold(written)] : [collapse(value), written];
  if (!text) return false;
  if (whole ? template === text : template.includes(text)) return true;
  if (!template.includes(HOLE) || isTrivial(template)) return false;
  const reading = { unit: 'word', within: false, openStart: true, openEnd: true } as const;
  return !!(fillOf(text, template) ?? (!whole && fragmentOf(text, template, reading)));
}
