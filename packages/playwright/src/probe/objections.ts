import type { Locator, Page } from '@playwright/test';
import type { Evidence, Rename, SourceElement } from '@stably/contracts';
import { doubtAbout, evidenceOf } from '@stably/matcher';

/** The attributes of the first match and of the elements that may have given it its words. */
function attributesAround(locator: Locator): Promise<Record<string, string>[]> {
  return locator.evaluateAll(([element]) => {
    if (!element) return [];
    const around: Element[] = [
      ...((element as HTMLInputElement).labels ?? []),
      ...element.querySelectorAll('*'),
    ].slice(0, 50);
    for (let at: Element | null = element; at; at = at.parentElement) around.push(at);
    return around.map((node) => ({
      ...Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value])),
      '#text': node === element ? (node.textContent ?? '') : '',
    }));
  });
}

/** `refusals` say that the app may be at fault; `doubts`, that this may not be the renamed element. */
export async function objectionsTo(
  renames: Rename[],
  locator: Locator | undefined,
  removed: SourceElement[],
): Promise<{ refusals: Evidence[]; doubts: Evidence[] }> {
  const around =
    locator && renames.some((rename) => rename.afterElsewhere) ? await attributesAround(locator) : [];
  const objections = (reasonFor: (rename: Rename) => string | undefined): Evidence[] =>
    renames.flatMap((rename) => {
      const [reason, evidence] = [reasonFor(rename), evidenceOf(rename)];
      return reason ? [{ ...evidence, summary: `${evidence.summary}, but ${reason}` }] : [];
    });
  return {
    refusals: objections((rename) => rename.refusal),
    doubts: objections((rename) => doubtAbout(rename, removed, around)),
  };
}

/** A link or redirect that changed without its route leads somewhere else, or nowhere. */
export async function strayings(renames: Rename[], page: Page): Promise<Evidence[]> {
  const text = await page.evaluate(() => `${document.title} ${document.body?.innerText ?? ''}`.trim());
  const missing = /\b404\b|not found|(does not|doesn.t) exist|cannot get/i.test(text);
  return renames
    .filter((rename) => missing || rename.beforeElsewhere)
    .map(evidenceOf)
    .map((evidence) => ({
      ...evidence,
      summary: `${evidence.summary}, but ${missing ? 'that page is missing' : 'the app still has the old address'}`,
    }));
}
