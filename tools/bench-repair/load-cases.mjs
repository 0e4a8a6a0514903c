import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';

const CATEGORIES_OF_KIND = {
  race: ['unstable'],
  expected: ['ui_change'],
  wording: ['test_outdated', 'ui_change'],
  flow: ['test_outdated'],
  structure: ['test_outdated'],
  ambiguity: ['test_outdated'],
  id: ['test_outdated'],
  role: ['test_outdated'],
  bug: ['actual_bug'],
  green: [],
};

export const isBreakage = ({ kind }) => kind !== 'bug' && kind !== 'green';

const edits = z.array(z.tuple([z.string(), z.string().min(1), z.string()])).default([]);
const caseSchema = z
  .strictObject({
    id: z.string().regex(/^[a-z\d-]+$/),
    app: z.enum(['nursery', 'desk', 'portal']),
    kind: z.enum(Object.keys(CATEGORIES_OF_KIND)),
    categories: z.array(z.string()).optional(),
    history: z.enum(['uncommitted', 'committed', 'branch', 'buried']).default('uncommitted'),
    greenRun: z.boolean().default(false),
    title: z.string().optional(),
    steps: z.string().optional(),
    spec: z.string().optional(),
    files: z.record(z.string(), z.string()).default({}),
    given: edits,
    change: edits,
    repair: edits,
    plant: edits,
  })
  .refine((it) => it.spec || (it.title && it.steps), 'Give `spec`, or `title` and `steps`')
  .refine((it) => it.change.length || (it.kind === 'race' && !it.greenRun), 'Give `change`')
  .refine((it) => !isBreakage(it) || (it.repair.length && it.plant.length), 'Give `repair` and `plant`');

export async function loadCases() {
  const cases = new Map();
  for (const file of readdirSync(join(import.meta.dirname, 'cases')).sort()) {
    for (const written of (await import(`./cases/${file}`)).default) {
      const { data, error } = caseSchema.safeParse(written);
      if (error) throw new Error(`${file}, ${written.id}:\n${z.prettifyError(error)}`);
      if (cases.has(data.id)) throw new Error(`Two cases are named ${data.id}`);
      cases.set(data.id, {
        categories: CATEGORIES_OF_KIND[data.kind],
        heldOut: file.endsWith('.held-out.mjs'),
        ...data,
      });
    }
  }
  return [...cases.values()];
}
