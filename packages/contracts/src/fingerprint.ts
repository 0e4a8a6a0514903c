import { z } from 'zod';

export const LOCATOR_KINDS = ['testId', 'role', 'label', 'placeholder', 'text', 'id', 'css'] as const;
export type LocatorKind = (typeof LOCATOR_KINDS)[number];

/** What an element looked like. A missing text is empty; one over 200 characters is cut at a word, with `…`. */
export const fingerprintSchema = z.object({
  tag: z.string(),
  role: z.string(),
  /** The accessible name. */
  name: z.string(),
  label: z.string(),
  text: z.string(),
  /** Never what was typed into a field, the query of a URL, a style or a huge value. */
  attributes: z.record(z.string(), z.string()),
  /** The words before and after it. */
  neighbours: z.array(z.string()),
  /** The text of the table row, list item or card that it belongs to. */
  row: z.string(),
  /** An absolute XPath, with a `#shadow-root` step where it enters one. */
  path: z.string(),
  /** From the document's corner, so scrolling does not move it. */
  box: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }),
  visible: z.boolean(),
});
export type Fingerprint = z.infer<typeof fingerprintSchema>;

/** The first match of a locator, how many matched, and the look-alikes that were on the page beside it. */
export const sightingSchema = z.object({
  element: fingerprintSchema,
  count: z.number(),
  peers: z.array(fingerprintSchema),
});
export type Sighting = z.infer<typeof sightingSchema>;

/** What the page of a screenshot held: its text with font and colour, and then also all else that paints it. */
export interface PageDigests {
  words: string;
  looks: string;
}
