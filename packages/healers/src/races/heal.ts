import type { Edit, Finding, Hunk, Result, Site } from '@stably/contracts';
import { applyEdits, positionAt } from '@stably/syntax';
import type { Healer } from '../healer';
import { Tracer } from '../tracing';

const SPEC = 'a.spec.ts';

export interface Circumstances {
  message?: string;
  /** What the probe noted at the failing step. */
  finding?: Partial<Finding>;
  hunks?: Hunk[];
  /** A rename that another repair makes. */
  rename?: [before: string, after: string];
}

/** For specs: the source as a healer leaves it, or undefined where it declines. `①` marks the failing call. */
export async function heal(
  healer: Healer,
  marked: string,
  given: Circumstances = {},
): Promise<string | undefined> {
  const { message = 'Error: expect(received).toBe(expected)', finding, hunks = [], rename } = given;
  const text = marked.replace('①', '');
  const siteAt = (offset: number): Site => ({ file: SPEC, ...positionAt(text, offset) });
  const stack = marked.includes('①') ? [siteAt(marked.indexOf('①'))] : [];
  const noted = { kind: 'dead' as const, action: '', stack, steps: [], url: '', followed: false };
  const result: Result = {
    test: { ...siteAt(text.indexOf('test(')), id: 'a', title: 'a', project: '' },
    ...{ status: 'failed', serial: false, signals: [] },
    errors: [{ message, stack }],
    findings: finding ? [{ ...noted, evidence: [], against: [], ...finding }] : [],
  };
  const start = text.indexOf(rename?.[0] ?? '');
  const edits: Edit[] = rename ? [{ file: SPEC, start, end: start + rename[0].length, text: rename[1] }] : [];
  const context = {
    tracer: new Tracer({ read: () => text, resolve: () => undefined }, [SPEC]),
    changesFor: async () => ({ renames: [], changed: [], removed: [], added: [], hunks: [] }),
    recentHunks: async () => hunks,
    edits,
  };
  const [found] = (await healer.diagnose?.(result, context)) ?? [];
  return found && applyEdits(text, [...edits, ...(healer.propose(found, context)[0] ?? [])]);
}

/** A spec file whose one test has these lines. */
export function spec(lines: string | string[], helpers = ''): string {
  const body = [lines].flat().map((line) => `  ${line}\n`);
  return `${helpers}\ntest('a', async ({ page }) => {\n${body.join('')}});\n`;
}
