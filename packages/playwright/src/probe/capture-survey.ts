import type { Describer, Description } from './capture-element';
import type { Texts } from './capture-texts';

export type Wanted = 'sighting' | 'matches' | 'candidates';

export interface Survey {
  count: number;
  descriptions: Description[];
  selectors: string[];
}

/** Runs in the page: it may use nothing from outside its body. */
export function pageSurvey(matches: Element[], wanted: Wanted, texts: Texts, describer: Describer): Survey {
  const UNSEEN = /^(head|script|style|noscript|template|link|meta|br|wbr|source|track|defs)$/;
  const CONTROLS = 'a, button, input, select, textarea, summary, [role]';
  const PEERS = 12;

  function below(element: Element, found: Element[]): Element[] {
    found.push(element);
    for (const parent of [element.shadowRoot, element]) {
      for (let child = parent?.firstElementChild; child; child = child.nextElementSibling) {
        const isStroke =
          child instanceof SVGGeometryElement && child.matches('path:not([id], [class], [role])');
        if (!UNSEEN.test(child.localName) && !isStroke) below(child, found);
      }
    }
    return found;
  }

  /** The elements that it could be mistaken for once it is gone: the most alike, and of those the nearest. */
  function peersOf(element: Element): Element[] {
    const all = below(element.ownerDocument.documentElement, []);
    const place = all.indexOf(element);
    const isControl = element.matches(CONTROLS);
    const wording = (other: Element): string =>
      other.getAttribute('aria-label') ||
      other.getAttribute('placeholder') ||
      (other.childElementCount > 3 ? '' : (other.textContent ?? '').trim());
    const [own, classes] = [wording(element), element.getAttribute('class')];
    const [twins, others]: [Element[], Element[]] = [[], []];
    const consider = (other: Element | undefined): void => {
      if (!other || other.contains(element) || element.contains(other)) return;
      const sameKind = isControl ? other.matches(CONTROLS) : other.localName === element.localName;
      const isLeaf = other.childElementCount === 0;
      const sameWords = own !== '' && (sameKind || isLeaf) && wording(other) === own;
      const sameLook = sameKind && !own && other.getAttribute('class') === classes;
      if (sameWords || sameLook) twins.push(other);
      else if (sameKind) others.push(other);
    };
    for (let distance = 1; distance < all.length; distance++) {
      consider(all[place - distance]);
      consider(all[place + distance]);
      if (twins.length >= PEERS && others.length >= PEERS) break;
    }
    const room = PEERS - Math.min(others.length, PEERS / 3);
    // Another element with the same label has no words of its own to be found by.
    const label = texts.labelOf(element);
    const alike = label ? others.filter((other) => texts.labelOf(other) === label) : [];
    return [...new Set([...[...alike, ...twins].slice(0, room), ...others])].slice(0, PEERS);
  }

  const [first] = matches;
  const elements = {
    matches: () => matches,
    sighting: () => (first ? [first, ...peersOf(first)] : []),
    candidates: () => [...new Set(matches.flatMap((root) => below(root, [])))],
  }[wanted]();
  return {
    count: matches.length,
    descriptions: elements.map(describer.describe),
    selectors: wanted === 'candidates' ? elements.map(describer.selectorOf) : [],
  };
}
