import { showText } from '@stably/contracts';
import { build } from './chains';
import { isAction, type Scene, type Verdict } from './operation';

const POINTING = ['click', 'dblclick', 'check', 'uncheck', 'hover', 'tap'];

interface Obstacle {
  state?: 'hidden' | 'disabled' | 'covered';
  /** The text of what covers it. */
  cover?: string;
}

export function inspect({ operation, steps }: Scene): Promise<Obstacle> {
  return build(operation.scope, steps).evaluateAll(([element]): Obstacle => {
    if (!element) return {};
    const { x, y, width, height } = element.getBoundingClientRect();
    if (width * height === 0 || !element.checkVisibility({ visibilityProperty: true }))
      return { state: 'hidden' };
    if (element.matches(':disabled, [aria-disabled=true]')) return { state: 'disabled' };
    const hit = (element.getRootNode() as Document).elementFromPoint(x + width / 2, y + height / 2);
    if (!hit || element.contains(hit) || (hit.contains(element) && !document.querySelector('dialog:modal')))
      return {};
    let layer = document.querySelector('dialog:modal') ?? hit;
    while (
      layer.parentElement &&
      layer.parentElement !== document.body &&
      !layer.parentElement.contains(element)
    )
      layer = layer.parentElement;
    return { state: 'covered', cover: (layer as HTMLElement).innerText?.replace(/\s+/g, ' ').trim() };
  });
}

/** Why an element that is there cannot be used. */
export async function obstacleTo(scene: Scene): Promise<Verdict | undefined> {
  if (scene.steps.length === 0) return undefined;
  const { state, cover = '' } = await inspect(scene);
  if (!state || (state === 'covered' && !isAction(scene.operation, ...POINTING))) return undefined;
  const by = cover && cover.length < 200 ? ` by ${showText(cover)}` : '';
  return {
    kind: 'blocked',
    received: state,
    evidence: [{ kind: 'page', summary: `The element is ${state}${by}` }],
    against: [],
  };
}
