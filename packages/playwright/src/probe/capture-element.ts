import type { Fingerprint } from '@stably/contracts';
import type { Texts } from './capture-texts';

export type Description = Omit<Fingerprint, 'role'>;

export interface Describer {
  describe(element: Element): Description;
  selectorOf(element: Element): string;
}

/** Runs in the page: it may use nothing from outside its body. */
export function pageDescriber({ textOf, labelOf, nameOf, isField, cut }: Texts, limit: number): Describer {
  const UNWANTED =
    /^(style|srcset|srcdoc|nonce|d|points|on[a-z]+|_ng.*|ng-reflect-.*|data-v-.*)$|token|secret|csrf/;
  const AUTHORED = /^(id|class|name|type|placeholder|autocomplete|role|aria-label|data-(test.*|cy|qa))$/;
  const ROWS = 'tr, li, article, [role=row], [role=listitem], [role=article]';
  const NEIGHBOURS = 12;

  const parentOf = (element: Element): Element | undefined =>
    element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;

  function attributesOf(element: Element): Record<string, string> {
    const field = isField(element);
    const typed = field && ((element as HTMLInputElement).value ?? element.textContent);
    const kept: Record<string, string> = {};
    // A form's `attributes` and `children` are its fields of those names, where it has such.
    for (const name of element.getAttributeNames()) {
      const value = element.getAttribute(name) ?? '';
      const mirrors = field && (name.includes('value') || (typed && value.includes(typed)));
      if (UNWANTED.test(name) || (mirrors && !AUTHORED.test(name)) || value.startsWith('data:')) continue;
      const isUrl = /(href|src|action|url)$/.test(name) || /^(https?:)?\/\S*$/.test(value);
      const safe = isUrl ? value.replace(/(\?|[#;](?=[^?]*=)).*/s, '').replace(/\/\/[^/]*@/, '//') : value;
      if (name === 'class') kept[name] = cut(safe).replace(/…$/, '');
      else if (safe.length <= limit) kept[name] = safe;
    }
    return kept;
  }

  const shapeOf = (element: Element): string =>
    `${element.localName} ${element.classList[0]} ${element.firstElementChild?.localName}`;

  interface Seat {
    step: string;
    position: number;
    repeated: boolean;
  }
  const seats = new Map<Element, Seat>();

  function seatOf(element: Element): Seat {
    if (!seats.has(element)) {
      const siblings = [...(element.parentNode?.childNodes ?? [element])].filter(
        (node): node is Element => node.nodeType === Node.ELEMENT_NODE,
      );
      const counts = new Map<string, number>();
      const count = (key: string): number => counts.set(key, (counts.get(key) ?? 0) + 1).get(key) ?? 0;
      const shapes = siblings.map(shapeOf);
      shapes.forEach(count);
      siblings.forEach((sibling, index) => {
        const step = `${sibling.localName}[${count(sibling.localName)}]`;
        seats.set(sibling, { step, position: index + 1, repeated: counts.get(shapes[index] ?? '') !== 1 });
      });
    }
    return seats.get(element) as Seat;
  }

  function pathOf(element: Element): string {
    const parent = parentOf(element);
    const above = parent ? pathOf(parent) + (element.parentElement ? '' : '/#shadow-root') : '';
    return `${above}/${seatOf(element).step}`;
  }

  function selectorOf(element: Element): string {
    const [parent, { position }] = [parentOf(element), seatOf(element)];
    if (!parent) return 'xpath=/*';
    const above = selectorOf(parent);
    // XPath cannot enter a shadow root. Playwright's CSS does, and lists a host's light children first.
    if (!element.parentElement) return `${above} >> css=:scope > :nth-child(${position}) >> nth=-1`;
    return `${above}${above.endsWith('nth=-1') ? ' >> xpath=.' : ''}/*[${position}]`;
  }

  function rowOf(element: Element, own: string): string {
    let card = '';
    for (let above = parentOf(element); above; above = parentOf(above)) {
      const marked = above.matches(ROWS);
      if (!marked && (card || !seatOf(above).repeated)) continue;
      const text = textOf(above);
      if (text === own || !text) continue;
      if (marked) return text;
      // A group of buttons is repeated too, but says nothing about whose they are.
      if (![...above.childNodes].every((node) => !textOf(node) || node.nodeName === 'BUTTON')) card = text;
    }
    return card;
  }

  function wordsBeside(element: Element, side: 'previousSibling' | 'nextSibling'): string[] {
    const words: string[] = [];
    for (let at: Element | undefined = element; at && at !== document.body; at = parentOf(at)) {
      for (let node = at[side], seen = 0; node && seen < 8; node = node[side], seen++) {
        const found = textOf(node).split(' ').filter(Boolean);
        words.push(...(side === 'previousSibling' ? found.reverse() : found));
        if (words.length >= NEIGHBOURS / 2) return words.slice(0, NEIGHBOURS / 2);
      }
    }
    return words;
  }

  function describe(element: Element): Description {
    const { x, y, width, height } = element.getBoundingClientRect();
    const text = textOf(element);
    return {
      tag: element.localName,
      name: nameOf(element),
      label: labelOf(element),
      text,
      attributes: attributesOf(element),
      neighbours: [
        ...wordsBeside(element, 'previousSibling').reverse(),
        ...wordsBeside(element, 'nextSibling'),
      ],
      row: rowOf(element, text),
      path: pathOf(element),
      box: {
        x: Math.round(x + scrollX),
        y: Math.round(y + scrollY),
        width: Math.round(width),
        height: Math.round(height),
      },
      visible: width > 0 && height > 0 && getComputedStyle(element).visibility === 'visible',
    };
  }

  return { describe, selectorOf };
}
