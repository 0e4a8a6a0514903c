import type { Fingerprint } from '@stably/contracts';
import { fold, wordsIn } from './words';

export type Kind = 'action' | 'field' | 'toggle' | 'heading' | 'content';

const KINDS: [Kind, RegExp][] = [
  ['action', /^(button|link|menuitem|tab)$/],
  ['field', /^(textbox|searchbox|combobox|listbox|spinbutton|slider)$/],
  ['toggle', /^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/],
  ['heading', /^heading$/],
];

export const TEST_ID = /^data-(test|qa|cy|e2e|pw|automation)/;

/** A fingerprint in the form in which it is compared. */
export interface Traits {
  element: Fingerprint;
  kind: Kind;
  /** Each thing that it is called or says, as words. */
  wordings: string[][];
  /** Attributes that tell which element it is, by what they are for. */
  marks: Map<string, string>;
  classes: string[];
  neighbours: string[];
  row: string[];
  steps: string[];
  /** The outermost part of the page that it is in, where the markup names one. */
  landmark?: string;
}

export function traitsOf(element: Fingerprint): Traits {
  const { name, label, text, attributes, role, tag } = element;
  const kind = KINDS.find(([, roles]) => roles.test(role))?.[0] ?? (tag === 'a' ? 'action' : 'content');
  // A field's text is its options or its choice, and not what it is for.
  const said = kind === 'field' && name ? [name, attributes['placeholder'] ?? ''] : [name, label, text];
  return {
    element,
    kind,
    wordings: [...new Set(said)].map((text) => wordsOrSigns(text)).filter((words) => words.length > 0),
    marks: marksOf(element),
    classes: wordsOf(attributes['class'] ?? ''),
    neighbours: wordsOf(element.neighbours.join(' ')),
    row: wordsOf(element.row),
    steps: element.path.split('/'),
    landmark: /\/(header|footer|aside|main|dialog)\[/.exec(element.path)?.[1],
  };
}

export function wordsOf(text: string): string[] {
  return wordsIn(text, 'word').map((word) => fold(word.text));
}

/** `+` and `−` are all that tells some buttons apart. */
function wordsOrSigns(text: string): string[] {
  const words = wordsOf(text);
  return words.length > 0 || !text ? words : [text];
}

function marksOf({ attributes }: Fingerprint): Map<string, string> {
  const marks = new Map<string, string>();
  for (const [name, value] of Object.entries(attributes)) {
    if (!value) continue;
    if (TEST_ID.test(name)) marks.set('testId', value);
    else if (name === 'formcontrolname') marks.set('name', value);
    else if (/^(id|name|type|value|src|for)$/.test(name)) marks.set(name, value);
    else if (name === 'href' && !/^javascript:|^#!?$/.test(value))
      marks.set(name, value.replace(/^https?:\/\/(www\.)?|(?<=.)\/$/g, ''));
  }
  return marks;
}

/** Whether one is the other's own wrapper or child: nested, and with the same text or about the same box. */
export function areKin(a: Fingerprint, b: Fingerprint): boolean {
  if (!a.path.startsWith(`${b.path}/`) && !b.path.startsWith(`${a.path}/`)) return false;
  if (a.text && a.text === b.text) return true;
  const shared = (start: 'x' | 'y', size: 'width' | 'height'): number =>
    Math.max(
      0,
      Math.min(a.box[start] + a.box[size], b.box[start] + b.box[size]) - Math.max(a.box[start], b.box[start]),
    );
  const largest = Math.max(a.box.width * a.box.height, b.box.width * b.box.height, 1);
  return (shared('x', 'width') * shared('y', 'height')) / largest >= 0.6;
}
