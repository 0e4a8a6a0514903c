import type { Fingerprint, SourceElement, Step } from '@stably/contracts';

/** For specs: a button on the page. */
export function live(text: string, given: Partial<Fingerprint> = {}): Fingerprint {
  const place = {
    path: '/html[1]/body[1]/button[1]',
    box: { x: 0, y: 0, width: 9, height: 9 },
    visible: true,
  };
  return {
    tag: 'button',
    role: 'button',
    name: text,
    label: '',
    text,
    attributes: {},
    neighbours: [],
    row: '',
    ...place,
    ...given,
  };
}

/** For specs: a button in the app's source. */
export function written(text: string, given: Partial<SourceElement> = {}): SourceElement {
  return { file: 'app.tsx', line: 1, tag: 'button', text, attributes: {}, handlers: {}, ...given };
}

export function step(method: string, arg?: Step['arg'], options?: Step['options']): Step {
  return { method, arg, options, stack: [] };
}
