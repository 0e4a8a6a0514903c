import type { Locator } from '@playwright/test';
import type { Fingerprint, Sighting } from '@stably/contracts';
import { roleOf } from '@stably/matcher';
import { pageDescriber, type Description } from './capture-element';
import { pageSurvey, type Survey, type Wanted } from './capture-survey';
import { pageTexts } from './capture-texts';

const MAX_TEXT = 200;

// Playwright sends a function to the page as its source, so the parts are joined as source. The answer is one
// string because Playwright's own serialiser is slow on thousands of objects.
const inPage = new Function(
  'elements',
  'wanted',
  `const texts = (${pageTexts})(${MAX_TEXT});
  return JSON.stringify((${pageSurvey})(elements, wanted, texts, (${pageDescriber})(texts, ${MAX_TEXT})));`,
) as (elements: Element[], wanted: Wanted) => string;

export async function sightingOf(locator: Locator): Promise<Sighting | undefined> {
  const { descriptions, count } = await survey(locator, 'sighting');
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
