import type { Remedy } from './remedy';

export const CATEGORIES = {
  test_outdated: { meaning: 'a selector or flow changed', writes: 'test' },
  ui_change: { meaning: 'wording or design changed on purpose', writes: 'test' },
  unstable: { meaning: 'a race', writes: 'test' },
  actual_bug: { meaning: 'the test caught a bug', writes: 'app' },
  miscellaneous: {
    meaning: 'environment, config, server, syntax, or no evidence either way',
    writes: 'nothing',
  },
} as const;

export type Category = keyof typeof CATEGORIES;

export function categoryOf(remedy: Remedy): Category {
  if (remedy.kind === 'written') return remedy.category;
  if (remedy.kind === 'settle' || remedy.kind === 'synchronise') return 'unstable';
  return remedy.kind === 'substitute' && remedy.wording ? 'ui_change' : 'test_outdated';
}
