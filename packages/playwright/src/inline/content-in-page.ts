export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Asked {
  subject?: Node;
  clip?: Area;
  fullPage?: boolean;
  masked: Node[];
}

/**
 * Runs in the page: it may use nothing from outside its body. Lists what decides the picture, but for parts of a
 * pixel and how edges are smoothed. The properties are named one by one, since each browser release adds some.
 */
export function pageContent({ subject, clip, fullPage, masked }: Asked): {
  words: string;
  looks: string;
  unvouched: Area[];
} {
  const names = (list: string): string[] => list.split(/\s+/);
  const OF_BOXES =
    names(`background border-top border-right border-bottom border-left border-radius border-image-source
    outline box-shadow text-shadow opacity filter backdrop-filter mix-blend-mode clip-path mask-image visibility
    z-index rotate scale color list-style-type list-style-image accent-color appearance color-scheme -webkit-text-stroke`);
  const OF_LAYOUT =
    names(`display float width height min-width min-height max-width max-height margin padding top right
    bottom left translate gap flex flex-flow order place-content place-items place-self grid-template grid-area line-height
    text-align text-indent letter-spacing word-spacing overflow`);
  const OF_TEXT =
    names(`font-family font-size font-weight font-style font-stretch font-variant font-feature-settings
    font-variation-settings text-transform text-decoration text-overflow vertical-align direction
    -webkit-text-fill-color -webkit-text-security`);
  const OF_SHAPES = names(`fill fill-opacity fill-rule stroke stroke-opacity stroke-width stroke-dasharray
    stroke-dashoffset stroke-linecap stroke-linejoin marker-start marker-mid marker-end d r rx ry x y cx cy`);
  const FOREIGN = /^(img|canvas|video|audio|iframe|frame|object|embed|image|use|math)$/;
  const OFFSET = /^(top|right|bottom|left|translate|letter-spacing)$/;
  const FIELD = /^(input|textarea|select|progress|meter)$/;
  /** What is drawn from a file, or counted from elements out of sight. Icon fonts use the private characters. */
  const ELSEWHERE = /url\(|image-set\(|counters?\(|\p{Co}/u;

  const root = document.documentElement;
  const whole = fullPage
    ? { x: -scrollX, y: -scrollY, width: root.scrollWidth, height: root.scrollHeight }
    : { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const frame =
    subject instanceof Element
      ? subject.getBoundingClientRect()
      : clip
        ? { ...clip, x: whole.x + clip.x, y: whole.y + clip.y }
        : whole;
  const [words, looks]: [unknown[], string[]] = [[], []];
  const unvouched: Area[] = [];

  function paintOf(style: CSSStyleDeclaration, properties: string[]): string[] {
    return properties.map((name) => style.getPropertyValue(name));
  }

  /** As the styles ask for it, in whole pixels. The sizes that come of it change with the hinting of the text inside. */
  function layoutOf(element: Element, { transform }: CSSStyleDeclaration): unknown[] {
    const asked = element.computedStyleMap();
    const { a, b, c, d, e, f } = new DOMMatrix(transform);
    const inPixels = (name: string): string =>
      `${asked.get(name)}`
        .replace(/-?[\d.]+px/g, (length) => `${Math.trunc(parseFloat(length))}`)
        .replace(OFFSET.test(name) ? /^(auto|none|normal|0 0)$/ : /^$/, '0');
    return [a, b, c, d, Math.trunc(e), Math.trunc(f), ...OF_LAYOUT.map(inPixels)];
  }

  function stateOf(field: HTMLInputElement): unknown[] {
    const { type, value, checked, indeterminate, placeholder, min, max, disabled } = field;
    const shown = type === 'password' ? value.length : value;
    const chosen = [...field.querySelectorAll('option')].map((option) => [option.label, option.selected]);
    return [type, shown, checked, indeterminate, placeholder, min, max, disabled, chosen];
  }

  function wordsOf(element: Element, style: CSSStyleDeclaration): unknown[] {
    const isField = FIELD.test(element.localName);
    const nodes = [...(element.shadowRoot?.childNodes ?? []), ...element.childNodes];
    const text = nodes.map((node) => (node instanceof Text ? node.data.replace(/\s+/g, ' ') : '\0')).join('');
    if (style.visibility !== 'visible' || !(isField || /[^ \0]/.test(text))) return [];
    const state = isField && [
      stateOf(element as HTMLInputElement),
      paintOf(getComputedStyle(element, '::placeholder'), ['color']),
    ];
    return [text, state, paintOf(style, OF_TEXT)];
  }

  function looksOf(element: Element, style: CSSStyleDeclaration): unknown[] {
    const own: unknown[] = [paintOf(style, OF_BOXES), layoutOf(element, style)];
    if (element instanceof SVGElement) {
      const drawn = element.getAttributeNames().filter((name) => !/^(class|style|id|data-|_)/.test(name));
      own.push(
        element.localName,
        paintOf(style, OF_SHAPES),
        drawn.map((name) => [name, element.getAttribute(name)]),
      );
    }
    for (const pseudo of ['::before', '::after', ...(style.display === 'list-item' ? ['::marker'] : [])]) {
      const added = getComputedStyle(element, pseudo);
      if (pseudo === '::marker') own.push(paintOf(added, ['content', 'color']));
      else if (added.content !== 'none')
        own.push(paintOf(added, ['content', 'transform', ...OF_LAYOUT, ...OF_BOXES, ...OF_TEXT]));
    }
    return own;
  }

  function note(element: Element, style: CSSStyleDeclaration, { x, y, width, height }: Area): void {
    const said = wordsOf(element, style);
    if (said.length > 0) words.push(said);
    const line = JSON.stringify([said, looksOf(element, style)]);
    const isCounted =
      style.display === 'list-item' && !/^(none|disc|circle|square)$/.test(style.listStyleType);
    // A custom element that seems empty may have a closed shadow root.
    const isSealed = element.localName.includes('-') && !element.shadowRoot && !element.hasChildNodes();
    if (FOREIGN.test(element.localName) || ELSEWHERE.test(line) || isCounted || isSealed) {
      const margin = isCounted ? 60 : 2;
      unvouched.push({
        x: x - frame.x - margin,
        y: y - frame.y - 2,
        width: width + 2 * margin,
        height: height + 4,
      });
    }
    // Files are fetched from another port or under another hash from run to run, and their pixels are judged anyway.
    looks.push(line.replace(/url\(.*?\)/g, 'url'));
  }

  const masks = masked.map((node) => (node as Element).getBoundingClientRect());

  function mayShow(
    element: Element,
    { overflow }: CSSStyleDeclaration,
    { x, y, width, height }: Area,
  ): boolean {
    const [wide, high] =
      overflow === 'visible' ? [element.scrollWidth - 1, element.scrollHeight - 1] : [0, 0];
    const [right, bottom] = [x + Math.max(width, wide), y + Math.max(height, high)];
    return (
      x <= frame.x + frame.width &&
      right >= frame.x &&
      y <= frame.y + frame.height &&
      bottom >= frame.y &&
      !masks.some((mask) => x >= mask.x && y >= mask.y && right <= mask.right && bottom <= mask.bottom)
    );
  }

  function visit(element: Element): void {
    const style = getComputedStyle(element);
    if (style.display === 'none') return;
    const box = element.getBoundingClientRect();
    // An element without a box of its own, such as a slot, paints its text in its parent's.
    if (style.display === 'contents') note(element, style, frame);
    else if (mayShow(element, style, box)) note(element, style, box);
    for (const parent of [element.shadowRoot, element])
      for (let child = parent?.firstElementChild; child; child = child.nextElementSibling) visit(child);
  }

  visit(root);
  const fonts = [...document.fonts].filter(({ status }) => status === 'error').map(({ family }) => family);
  return { words: JSON.stringify(words), looks: JSON.stringify([looks, fonts]), unvouched };
}
