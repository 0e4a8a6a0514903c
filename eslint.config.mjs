import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import ts from 'typescript-eslint';

const mayImport = {
  contracts: [],
  syntax: ['contracts'],
  changes: ['contracts', 'syntax'],
  matcher: ['contracts', 'changes'],
  pixels: [],
  playwright: ['contracts', 'syntax', 'matcher', 'pixels'],
  workspace: ['contracts', 'syntax', 'changes'],
  triage: ['contracts'],
  healers: ['contracts', 'syntax', 'matcher'],
  validate: ['contracts', 'syntax'],
  report: ['contracts'],
  agent: ['contracts'],
  runs: ['contracts', 'matcher', 'playwright', 'workspace'],
  inline: ['contracts', 'matcher', 'playwright', 'workspace', 'healers', 'agent'],
  publish: ['contracts', 'syntax', 'workspace', 'report'],
  workflows: ['contracts'],
  pipeline: [
    'contracts',
    'runs',
    'syntax',
    'matcher',
    'playwright',
    'workspace',
    'triage',
    'healers',
    'validate',
    'agent',
    'report',
  ],
  'nx-plugin': ['contracts', 'workspace', 'pipeline', 'report', 'workflows'],
  dashboard: ['contracts', 'workspace', 'runs', 'publish', 'workflows', 'pipeline', 'report'],
  cli: [
    'contracts',
    'inline',
    'dashboard',
    'workspace',
    'runs',
    'publish',
    'pipeline',
    'report',
    'workflows',
  ],
};

export default ts.config(
  { ignores: ['dist', 'tmp', '.nx'] },
  js.configs.recommended,
  ts.configs.strict,
  { rules: { 'no-undef': 'off' } },
  {
    files: ['packages/**/*.{ts,tsx}'],
    plugins: { '@nx': nx },
    rules: {
      '@nx/enforce-module-boundaries': [
        'error',
        {
          depConstraints: Object.entries(mayImport).map(([layer, allowed]) => ({
            sourceTag: `layer:${layer}`,
            onlyDependOnLibsWithTags: allowed.map((name) => `layer:${name}`),
          })),
        },
      ],
    },
  },
  {
    files: ['packages/**/*.{ts,tsx}'],
    ignores: ['**/*.spec.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  // Loops over pixels index typed arrays within their bounds, millions of times.
  { files: ['packages/pixels/**/*.ts'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
);
