import { unique, type Fingerprint, type LocatorKind, type Step } from '@stably/contracts';
import { quoted } from './selector-part';
import { classSelector, isGenerated, isIdentifier } from './stable-names';

export interface FreshStep {
  step: Step;
  /** Finds the same elements when given to `page.locator()`. */
  selector: string;
}

export interface FreshOptions {
  order: LocatorKind[];
  testIdAttribute: string;
  /** The locator stands for the element and its siblings. */
  list: boolean;
}

const MAX_WORDING = 80;
const NO_ROLE = /^(|none|presentation|generic)$/;
/** Roles of which a page tends to have one, so they need no name. */
const SINGULAR =
  /^(alert|alertdialog|banner|complementary|contentinfo|dialog|grid|list|listbox|main|menu|navigation|progressbar|search|searchbox|status|table|tablist|tabpanel|tooltip)$/;

const WAYS: Record<LocatorKind, (element: Fingerprint, options: FreshOptions) => FreshStep[]> = {
  testId: byTestId,
  role: byRole,
  label: ({ label }, { list }) =>
    list ? [] : byWording('getByLabel', label, (flag) => `internal:label=${JSON.stringify(label)}${flag}`),
  placeholder: ({ attributes: { placeholder = '' } }, { list }) =>
    list
      ? []
      : byWording(
          'getByPlaceholder',
          placeholder,
          (flag) => `internal:attr=[placeholder=${quoted(placeholder, '"')}${flag}]`,
        ),
  text: ({ text, tag }, { list }) =>
    list || tag === 'select'
      ? []
      : byWording('getByText', text, (flag) => `internal:text=${JSON.stringify(text)}${flag}`),
  id: ({ attributes: { id } }, { list }) =>
    list || !id || isGenerated(id) ? [] : [css(isIdentifier(id) ? `#${id}` : having('id', id))],
  css: byCss,
};

/** The single steps that a person would write for the element, best first. None is known to be unique. */
export function freshSteps(element: Fingerprint, options: FreshOptions): FreshStep[] {
  return unique(
    options.order.flatMap((kind) => WAYS[kind](element, options)),
    ({ selector }) => selector,
  );
}

function byTestId({ attributes }: Fingerprint, { testIdAttribute, list }: FreshOptions): FreshStep[] {
  const id = attributes[testIdAttribute];
  if (!id) return [];
  const prefix = /^(\D+[-_:])\d+$/.exec(id)?.[1];
  if (prefix) return list ? [css(having(testIdAttribute, prefix, '^='))] : [];
  if (/[\da-f]{8}-[\da-f]{4}-|\d{4}/i.test(id)) return [];
  const selector = `internal:testid=[${testIdAttribute}=${quoted(id, '"')}s]`;
  return [{ step: { method: 'getByTestId', arg: id, stack: [] }, selector }];
}

function byRole({ role, name, tag }: Fingerprint, { list }: FreshOptions): FreshStep[] {
  if (NO_ROLE.test(role) || !/^[a-z-]+$/.test(role)) return [];
  const fresh = (options: Step['options'], suffix: string): FreshStep => ({
    step: { method: 'getByRole', arg: role, ...(options && { options }), stack: [] },
    selector: `internal:role=${role}${suffix}`,
  });
  if (list) return [fresh(undefined, '')];
  const named = isLasting(name)
    ? [
        fresh({ name }, `[name=${quoted(name, '"')}i]`),
        fresh({ name, exact: true }, `[name=${quoted(name, '"')}s]`),
      ]
    : [];
  if (role === 'heading' && tag === 'h1') return [...named, fresh({ level: 1 }, '[level=1]')];
  return SINGULAR.test(role) ? [...named, fresh(undefined, '')] : named;
}

function byWording(method: string, arg: string, selector: (flag: 'i' | 's') => string): FreshStep[] {
  if (!isLasting(arg)) return [];
  return [
    { step: { method, arg, stack: [] }, selector: selector('i') },
    { step: { method, arg, options: { exact: true }, stack: [] }, selector: selector('s') },
  ];
}

function byCss({ tag, attributes }: Fingerprint, { list }: FreshOptions): FreshStep[] {
  const type = isIdentifier(tag) ? tag : '';
  const marks = (list ? [] : ['name', 'formcontrolname', 'href', 'alt', 'title', 'type']).flatMap((name) => {
    const value = attributes[name] ?? '';
    const isTelling = isLasting(value) && !/^(text|button|#|javascript:.*|[:«_]r\w+[:»_])$/.test(value);
    return isTelling ? [type + having(name, value)] : [];
  });
  const classes = (attributes['class'] ?? '').split(/\s+/).flatMap((name) => classSelector(name) ?? []);
  const isTellingTag = list
    ? !/^(div|span)$/.test(tag)
    : /-|^(form|table|select|textarea|canvas|video|iframe)$/.test(tag);
  return [
    ...marks,
    ...classes,
    ...classes.map((name) => type + name),
    ...(isTellingTag && type ? [type] : []),
  ].map(css);
}

/** Figures are data, and a long text is copy that will be edited. */
function isLasting(text: string): boolean {
  return text !== '' && text.length <= MAX_WORDING && !/[\p{N}\p{Cc}]/u.test(text);
}

function having(attribute: string, value: string, operator = '='): string {
  return `[${attribute}${operator}${quoted(value, '"')}]`;
}

function css(selector: string): FreshStep {
  return { step: { method: 'locator', arg: selector, stack: [] }, selector };
}
