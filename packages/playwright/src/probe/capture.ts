import type { Locator, Selectors } from '@playwright/test';
import type { Fingerprint, Sighting, Step } from '@stably/contracts';
import { roleOf } from '@stably/matcher';
import { pageDescriber, type Description } from './capture-element';
import { pageSurvey, type Survey, type Wanted } from './capture-survey';
import { pageTexts } from './capture-texts';
import { build, type Scope } from './chains';

const MAX_TEXT = 200;

// Playwright sends a function to the page as its source, so the parts are joined as source. The answer is one
// string because Playwright's own serialiser is slow on thousands of objects.
const inPage = new Function(
  'elements',
  'wanted',
  `const texts = (${pageTexts})(${MAX_TEXT});
  return JSON.stringify((${pageSurvey})(elements, wanted, texts, (${pageDescriber})(texts, ${MAX_TEXT})));`,
) as (elements: Element[], wanted: Wanted) => string;

const ENGINE = 'stably-sighting';
const ANSWER = new RegExp(`${ENGINE} (\\{[^\\n]*\\})`);
/** `*css=article >> text=Hi` gives the article, and an engine added to its end would see the text. */
const CAPTURE = /(^|>>)\s*\*[\w:-]+=/;

/** Gathers a locator's matches one by one, and then answers in the only way that an engine can: it throws. */
const ENGINE_SOURCE = `{
  found: [],
  queryAll(element, step) {
    if (step === 'gather') return this.found.push(element), [element.ownerDocument.documentElement];
    throw new Error('${ENGINE} ' + (${inPage})(this.found.splice(0), 'sighting'));
  },
}`;

/**
 * Sightings are taken by a selector engine, which runs beside Playwright's own. `evaluateAll` would load all of
 * Playwright's script into each page a second time. It serves the contexts that are opened from now on.
 */
export function prepareSightings(selectors: Selectors): void {
  void selectors.register(ENGINE, ENGINE_SOURCE, { contentScript: true }).catch(() => undefined);
}

export async function sightingOf(scope: Scope, steps: Step[]): Promise<Sighting | undefined> {
  if (steps.some(({ method, arg }) => method === 'locator' && typeof arg === 'string' && CAPTURE.test(arg)))
    return undefined;
  const asking: Step = { method: 'locator', arg: `${ENGINE}=gather >> ${ENGINE}=answer`, stack: [] };
  const answer = await build(scope, [...steps, asking])
    .count()
    .then(
      () => undefined,
      (error: Error) => ANSWER.exec(error.message)?.[1],
    );
  if (!answer) return undefined;
  const { descriptions, count } = JSON.parse(answer) as Survey;
  const [element, ...peers] = descriptions.map(withRole);
  return element && { element, count, peers };
}

export async function fingerprintsOf(locator: Locator): Promise<Fingerprint[]> {
  return (await survey(locator, 'matches')).descriptions.map(withRole);
}

/** The root and what is below it. A selector starts from the root's frame, and holds until the DOM changes. */
export async function candidatesIn(
  root: Locator,
): Promise<{ fingerprints: Fingerprint[]; selectorOf(index: number): string }> {
  const { descriptions, selectors } = await survey(root, 'candidates');
  return {
    fingerprints: descriptions.map(withRole),
    selectorOf(index) {
      const selector = selectors[index];
      if (!selector) throw new RangeError(`There is no candidate ${index}`);
      return selector;
    },
  };
}

async function survey(locator: Locator, wanted: Wanted): Promise<Survey> {
  return JSON.parse(await locator.evaluateAll(inPage, wanted)) as Survey;
}

function withRole(description: Description): Fingerprint {
  return { ...description, role: liveRole(description) ?? roleOf(description) ?? '' };
}

/** Where a rendered element's role depends on more than its tag and type. */
function liveRole({ tag, attributes, name }: Description): string | undefined {
  if (attributes['role']) return attributes['role'].trim().split(/\s+/)[0];
  if (tag === 'a' && !('href' in attributes)) return '';
  if ((tag === 'section' || tag === 'form') && !name) return '';
  if (tag === 'select' && ('multiple' in attributes || Number(attributes['size']) > 1)) return 'listbox';
  if (tag === 'input' && 'list' in attributes) return 'combobox';
  if (tag === 'th' && attributes['scope'] === 'row') return 'rowheader';
  return { tbody: 'rowgroup', thead: 'rowgroup', tfoot: 'rowgroup' }[tag];
}
