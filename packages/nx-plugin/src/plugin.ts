import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { CreateNodesV2, PostTasksExecution } from '@nx/devkit';
import { CONFIG_EXTENSIONS, planFile, PLUGIN } from '@stably/contracts';
import { targetsFor } from './targets';

export const name = PLUGIN;

export const createNodesV2: CreateNodesV2 = [
  `**/playwright.config.{${CONFIG_EXTENSIONS.join()}}`,
  (configs, _options, { workspaceRoot }) =>
    configs
      .filter((config) =>
        ['project.json', 'package.json'].some((file) =>
          existsSync(join(workspaceRoot, dirname(config), file)),
        ),
      )
      .map((config) => [
        config,
        { projects: { [dirname(config)]: { targets: targetsFor(workspaceRoot, dirname(config)) } } },
      ]),
];

export const createNodes = createNodesV2;

/** Applies the plans of `fix` tasks, cached or not, once no other task can be reading the files. */
export const postTasksExecution: PostTasksExecution = async (_options, { workspaceRoot, taskResults }) => {
  const planned = Object.values(taskResults).filter(({ task: { target } }) =>
    existsSync(join(workspaceRoot, '.stably', planFile(target.project, target.target))),
  );
  if (planned.length > 0) await (await import('./apply-results.js')).applyResults(workspaceRoot, planned);
};
