import type { TestInfo } from '@playwright/test';
import type { Heal } from '@stably/contracts';

/** The type of a heal's annotation, and the name of its attachment. */
export const HEAL = 'auto-heal';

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
