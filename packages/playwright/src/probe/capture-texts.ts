export interface Texts {
  textOf(node: Node): string;
  labelOf(element: Element): string;
  nameOf(element: Element): string;
  isField(element: Element): boolean;
  cut(text: string): string;
}

/** Runs in the page: it may use nothing from outside its body. */
export function pageTexts(limit: number): Texts {
  const SILENT = /^(script|style|noscript|template|textarea|head)$/;
  const PRESSED = /^(button|submit|reset)$/;
  const CHOSEN = /^(checkbox|radio|image)$/;
  const NAMED_BY_CONTENT = /^(a|button|h[1-6]|td|th|tr|option|summary)$/;
  const ROLE_NAMED_BY_CONTENT =
    /^(button|link|heading|(grid)?cell|(column|row)header|row|option|tab|menuitem\w*|treeitem|checkbox|radio|switch|tooltip)$/;
  const known = { shown: new Map<Node, string>(), spoken: new Map<Node, string>() };

  function cut(raw: string): string {
    const text = raw
      .replace(/[\u200b\u00ad]/g, '')
      .replace(/\s+/g, ' ')
      .trim();
    if (text.length <= limit) return text;
    const space = text.lastIndexOf(' ', limit - 1);
    return `${text.slice(0, space > 0 ? space : limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
  }

  function isField(element: Element): boolean {
    if (element instanceof HTMLInputElement) return !PRESSED.test(element.type) && !CHOSEN.test(element.type);
    return element.localName === 'textarea' || (element as HTMLElement).isContentEditable === true;
  }

  function childrenOf(element: Element): Iterable<Node> {
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    return assigned.length > 0 ? assigned : (element.shadowRoot ?? element).childNodes;
  }

  function contentOf(element: Element, mode: keyof typeof known): string {
    if (SILENT.test(element.localName) || isField(element)) return '';
    if (element instanceof HTMLInputElement) return PRESSED.test(element.type) ? element.value : '';
    let text = known[mode].get(element);
    if (text !== undefined) return text;
    text = '';
    for (const child of childrenOf(element)) {
      if (child instanceof Text) text += child.data;
      else if (child instanceof Element) text += partOf(child, mode);
      text = text.replace(/\s+/g, ' ');
      if (text.length > limit + 2) break;
    }
    known[mode].set(element, text);
    return text;
  }

  function partOf(child: Element, mode: keyof typeof known): string {
    // A label's text would otherwise hold every option of its select.
    if (child.localName === 'select') return ' ';
    if (mode === 'spoken' && child.getAttribute('aria-hidden') === 'true') return '';
    const { display } = getComputedStyle(child);
    if (display === 'none') return '';
    const own = mode === 'spoken' && (child.getAttribute('aria-label') || child.getAttribute('alt'));
    const text = own || contentOf(child, mode);
    return /^(inline|contents)$/.test(display) && child.localName !== 'br' ? text : ` ${text} `;
  }

  const spoken = (elements: (Element | null)[]): string =>
    cut(elements.map((element) => (element ? contentOf(element, 'spoken') : '')).join(' '));

  // An element's own `labels` searches the whole document each time.
  const labels = new Map<Node, Map<Element | null, Element[]>>();
  function labelsOf(element: Element, root: Document | ShadowRoot): Element[] {
    let byControl = labels.get(root);
    if (!byControl) {
      labels.set(root, (byControl = new Map()));
      for (const label of root.querySelectorAll('label'))
        byControl.set(label.control, [...(byControl.get(label.control) ?? []), label]);
    }
    return byControl.get(element) ?? [];
  }

  function labelOf(element: Element): string {
    const root = element.getRootNode() as Document | ShadowRoot;
    const ids = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
    return (
      spoken(ids.map((id) => root.getElementById(id))) ||
      cut(element.getAttribute('aria-label') ?? '') ||
      ('labels' in element ? spoken(labelsOf(element, root)) : '')
    );
  }

  function nameOf(element: Element): string {
    const role = element.getAttribute('role');
    const byContent = role ? ROLE_NAMED_BY_CONTENT.test(role) : NAMED_BY_CONTENT.test(element.localName);
    const caption = /^(fieldset|table|figure|svg)$/.test(element.localName)
      ? element.querySelector(':scope > :is(legend, caption, figcaption, title)')
      : null;
    return (
      labelOf(element) ||
      spoken([byContent || element.localName === 'input' ? element : caption]) ||
      cut(['alt', 'title', 'placeholder'].map((name) => element.getAttribute(name)).find(Boolean) ?? '')
    );
  }

  function textOf(node: Node): string {
    if (node instanceof Element) return cut(contentOf(node, 'shown'));
    return node instanceof Text && !node.parentElement?.isContentEditable ? cut(node.data) : '';
  }

  return { textOf, labelOf, nameOf, isField, cut };
}
