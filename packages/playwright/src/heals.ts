import type { TestInfo } from '@playwright/test';
import { lineOfHeal, plural, unique, type Heal } from '@stably/contracts';
import { sightingKey } from '@stably/matcher';

/** The type of a heal's annotation, and the name of its attachment. */
const HEAL = 'auto-heal';

/** PNG files by name, such as `expected` and `actual`. */
export type HealImages = Record<string, Buffer>;

/** Puts a heal into Playwright's report, from which the recorder takes it for the run and its summary. */
export function showHeal(test: TestInfo, heal: Heal, images: HealImages = {}): void {
  test.annotations.push({ type: HEAL, description: heal.summary });
  test.attachments.push(
    { name: HEAL, contentType: 'application/json', body: Buffer.from(JSON.stringify(heal, null, 2)) },
    ...Object.entries(images).map(([name, body]) => ({
      name: `${HEAL} ${name}`,
      contentType: 'image/png',
      body,
    })),
  );
}

/** Reads back what `showHeal` attached. */
export function healsIn(attachments: TestInfo['attachments']): { heal: Heal; images: Buffer[] }[] {
  const found: ReturnType<typeof healsIn> = [];
  for (const { name, body } of attachments) {
    if (body && name === HEAL) found.push({ heal: JSON.parse(body.toString()) as Heal, images: [] });
    else if (body && name.startsWith(`${HEAL} `)) found.at(-1)?.images.push(body);
  }
  return found;
}

/** The lines that follow Playwright's summary. */
export function summaryOfHeals(results: { heals?: Heal[] }[]): string[] {
  const lines = unique(results.flatMap(({ heals = [] }) => heals.map(lineOfHeal))).sort();
  if (lines.length === 0) return [];
  return [`Auto-heal got past ${plural(lines.length, 'step')}:`, ...lines.map((line) => `  ${line}`)];
}

/** A locator that is dead on one page may match on another, and must not lose its fingerprint to that. */
export function withoutHealed<T extends { key: string }>(seen: T[], heals: Heal[]): T[] {
  const needed = heals.flatMap(({ finding }) =>
    (finding?.steps ?? []).map((_, index, steps) => sightingKey(steps.slice(0, index + 1))),
  );
  return seen.filter(({ key }) => !needed.includes(key));
}
