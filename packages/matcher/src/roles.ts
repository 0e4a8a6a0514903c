import { HOLE, type Rename, type SourceElement } from '@stably/contracts';
import { isComponent } from './slots';

function byName(roles: Record<string, string>): Map<string, string> {
  return new Map(
    Object.entries(roles).flatMap(([role, names]) => names.split(' ').map((name) => [name, role])),
  );
}

const TAG_ROLES = byName({
  article: 'article',
  banner: 'header',
  button: 'button',
  cell: 'td',
  columnheader: 'th',
  combobox: 'select',
  complementary: 'aside',
  contentinfo: 'footer',
  dialog: 'dialog',
  figure: 'figure',
  form: 'form',
  group: 'fieldset details',
  heading: 'h1 h2 h3 h4 h5 h6',
  img: 'img svg',
  link: 'a',
  list: 'ul ol menu',
  listitem: 'li',
  main: 'main',
  meter: 'meter',
  navigation: 'nav',
  option: 'option',
  paragraph: 'p',
  progressbar: 'progress',
  region: 'section',
  row: 'tr',
  separator: 'hr',
  status: 'output',
  table: 'table',
  textbox: 'textarea input',
});

const INPUT_ROLES = byName({
  button: 'button submit reset image file',
  checkbox: 'checkbox',
  radio: 'radio',
  searchbox: 'search',
  slider: 'range',
  spinbutton: 'number',
});

/** The tag that reaches the page, as far as a component's name tells. */
export function domTag(tag: string): string | undefined {
  if (/Link$|^(?:router|nuxt)-link$/.test(tag)) return 'a';
  const lower = tag.toLowerCase();
  return /^[a-z][a-z\d-]*$/.test(tag) || TAG_ROLES.has(lower) ? lower : undefined;
}

export function roleOf({ tag, attributes }: Pick<SourceElement, 'tag' | 'attributes'>): string | undefined {
  const name = domTag(tag) ?? '';
  return (
    attributes['role'] ||
    (name === 'input' && INPUT_ROLES.get(attributes['type'] ?? '')) ||
    TAG_ROLES.get(name)
  );
}

/** Whether the element has the role, or is a component that may render it. */
export function mayHaveRole(element: SourceElement, role: string): boolean {
  const known = roleOf(element);
  return known === undefined ? isComponent(element.tag) : known === role || known.includes(HOLE);
}

/** What a rename makes of a tag, a role or a heading level, where it changes it. */
export function restructured(
  kind: 'tag' | 'role' | 'level',
  value: string,
  rename: Rename,
): string | undefined {
  const [before, after] = [rename.before, rename.after].map((side, index) => {
    if (kind === 'role') return roleWith(rename, side, index === 0);
    if (kind === 'level') return levelWith(rename.slot, side);
    // Custom elements are also named in code, as by Angular's `selector`.
    const names = rename.slot === 'tag' || (rename.slot === 'string' && value.includes('-'));
    return names ? domTag(side) : undefined;
  });
  return before === value.toLowerCase() && after !== before && !after?.includes(HOLE) ? after : undefined;
}

function roleWith({ slot, element }: Rename, value: string, old: boolean): string | undefined {
  const attributes = element?.attributes ?? {};
  // The element is the new one, and its explicit role may have come with its tag.
  if (slot === 'tag')
    return roleOf({ tag: value, attributes: old ? { ...attributes, role: '' } : attributes });
  if (slot !== 'role' && slot !== 'type') return undefined;
  return roleOf({
    tag: element?.tag ?? (slot === 'type' ? 'input' : ''),
    attributes: { ...attributes, [slot]: value },
  });
}

function levelWith(slot: string, value: string): string | undefined {
  if (slot === 'aria-level') return /^\d$/.exec(value)?.[0];
  return slot === 'tag' ? /^h([1-6])$/i.exec(value)?.[1] : undefined;
}
