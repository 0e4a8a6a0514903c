import type { Category, Report } from '@stably/contracts';

export interface Outputs {
  triage: Category | 'passed' | '';
  verified: boolean;
  passed: boolean;
  healed: boolean;
}

/** What needs a person comes first, so that a repair never hides a bug beside it. */
const GRAVITY: Record<Category, number> = {
  actual_bug: 0,
  miscellaneous: 1,
  test_outdated: 2,
  ui_change: 3,
  unstable: 4,
};

export const UNKNOWN: Outputs = { triage: '', verified: false, passed: false, healed: false };
export const PASSED: Outputs = { ...UNKNOWN, triage: 'passed', passed: true };

/** For `fix` and `triage`. `success` of the latter says only that its diagnosis is complete. */
export function outputsOf(success: boolean, reports: Report[]): Outputs {
  // With `--affected`, there may be no project.
  if (reports.length === 0) return UNKNOWN;
  const total = (key: keyof Report['tests']): number =>
    reports.reduce((sum, { tests }) => sum + tests[key], 0);
  const [gravest] = reports
    .flatMap(({ issues }) => issues.map(({ category }) => category))
    .sort((a, b) => GRAVITY[a] - GRAVITY[b]);
  const isGreen = success && total('failing') === 0;
  const passed = isGreen && total('repaired') === 0 && total('passed') > 0;
  return {
    triage: gravest ?? (passed ? 'passed' : 'miscellaneous'),
    verified: isGreen && total('repaired') > 0,
    passed,
    healed: reports.some(({ repairs }) => repairs === 'applied'),
  };
}
