import { relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TargetConfiguration } from '@nx/devkit';
import { cacheId, DESCRIPTIONS } from '@stably/contracts';

export const CACHE_KEY_SCRIPT = 'print-cache-key.cjs';

export function targetsFor(workspaceRoot: string, projectRoot: string): Record<string, TargetConfiguration> {
  const script = relative(
    workspaceRoot,
    fileURLToPath(new URL(CACHE_KEY_SCRIPT, import.meta.url)),
  ).replaceAll(sep, '/');
  const target = (name: keyof typeof DESCRIPTIONS): TargetConfiguration => ({
    executor: `stably:${name}`,
    cache: false,
    // The task starts the web server itself, so an `e2e` task must not run beside it on the same port.
    parallelism: false,
    metadata: { technologies: ['playwright'], description: DESCRIPTIONS[name] },
  });
  return {
    triage: target('triage'),
    validate: target('validate'),
    fix: {
      ...target('fix'),
      cache: true,
      inputs: [
        'default',
        '^default',
        '{workspaceRoot}/stably.yaml',
        { runtime: `node "${script}" ${cacheId(projectRoot)}` },
      ],
      outputs: ['{workspaceRoot}/.stably/projects/{projectName}'],
    },
  };
}
