import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { TestCase, TestResult } from '@playwright/test/reporter';
import { lineOfHeal, unique, type Attachment, type Heal } from '@stably/contracts';
import { healsIn, type Notes } from '@stably/playwright';
import type { Redactor } from '@stably/workspace';
import { scrubAndLearn } from './scrub-trace';

const TEXT_KEPT = 2_000_000;

interface Place {
  folder: string;
  partId: string;
  /** Sets one test's files apart from another's. */
  prefix: string;
}

function store({ folder, partId, prefix }: Place, name: string, content: Uint8Array | string): string {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${prefix}-${name}`), content);
  return `${partId}/${prefix}-${name}`;
}

/** The heals of all attempts at a test, with their images stored. */
export function keepHeals(place: Place, test: TestCase, redactor: Redactor): Heal[] | undefined {
  const found = test.results.flatMap(({ attachments }) => healsIn(attachments));
  const heals = unique(found, ({ heal }) => lineOfHeal(heal)).map(({ heal, images }, at) => {
    const attachments = images.map((image, index): Attachment => ({
      kind: 'screenshot',
      file: store(place, `heal-${at + 1}-${index + 1}.png`, image),
    }));
    return { ...redactor.record(heal), ...(images.length > 0 && { attachments }) };
  });
  return heals.length > 0 ? heals : undefined;
}

/** Stores what there is of a failed attempt, scrubbed. Answers with a redactor that also knows that attempt's secrets. */
export function keepEvidence(
  place: Place,
  attempt: TestResult,
  notes: Notes | undefined,
  known: Redactor,
): { attachments: Attachment[]; redactor: Redactor } {
  const attachments: Attachment[] = [];
  const keep = (kind: Attachment['kind'], extension: string, content: Uint8Array | string): void => {
    attachments.push({ kind, file: store(place, `${attachments.length + 1}-${kind}.${extension}`, content) });
  };
  const missing: string[] = [];
  const each = <T>(items: T[], use: (item: T) => void): void => {
    for (const item of items) {
      try {
        use(item);
      } catch (error) {
        missing.push(`stably: ${(error as Error).message.replaceAll('\n', ' ')}`);
      }
    }
  };
  const attached = (name: RegExp): TestResult['attachments'] =>
    attempt.attachments.filter((attachment) => name.test(attachment.name));
  const bytesOf = ({ path = '', body }: { path?: string; body?: Buffer }): Buffer =>
    body ?? readFileSync(path);

  const pages = notes?.pages ?? [];
  let redactor = known.including(notes?.secrets ?? []);
  each([...attached(/^trace$/), ...(notes?.traces ?? []).map((path) => ({ path }))], (trace) => {
    const { zip, secrets } = scrubAndLearn(bytesOf(trace), redactor);
    redactor = redactor.including(secrets);
    keep('trace', 'zip', zip);
  });
  // Redacted before it is cut: half of a secret would escape.
  const scrub = (text: string): string => redactor.text(stripVTControlCharacters(text)).slice(0, TEXT_KEPT);

  const contexts: string[] = [];
  each(attached(/^_?error-context(-\d+)?$/), (context) => contexts.push(bytesOf(context).toString()));
  const shown = pages.length > 0 ? pages.map((page) => page.shown) : contexts;
  if (shown.some((text) => known.text(text) !== text)) {
    missing.push('stably: The page shows a secret, so no screenshot is kept.');
  } else {
    const ours = pages.flatMap(({ screenshot }) =>
      screenshot ? { body: Buffer.from(screenshot, 'base64') } : [],
    );
    const differing = attached(/-(expected|actual|diff)\.png$/);
    each([...(ours.length > 0 ? ours : attached(/^screenshot$/)), ...differing], (image) =>
      keep('screenshot', 'png', bytesOf(image)),
    );
  }
  each(pages, ({ html }) => keep('dom', 'html', scrub(html)));
  each(contexts, (context) => keep('dom', 'md', scrub(context)));

  const printed = (['stdout', 'stderr'] as const).flatMap((stream) =>
    attempt[stream].length > 0
      ? `${stream}:\n${Buffer.concat(attempt[stream].map((chunk) => Buffer.from(chunk)))}`
      : [],
  );
  const log = [...missing, ...(notes?.log ?? []), ...printed];
  if (log.length > 0) keep('log', 'txt', scrub(log.join('\n')));
  return { attachments, redactor };
}
