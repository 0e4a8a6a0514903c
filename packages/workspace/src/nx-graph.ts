import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ProjectGraph, TargetConfiguration } from '@nx/devkit';
import { unique, type GraphNode } from '@stably/contracts';
import { configIn } from './configs';

export const SERVING = ['serve', 'dev', 'start', 'preview', 'serve-static'];

/** The projects that a target's `dependsOn` names. */
function namedBy({ dependsOn = [] }: TargetConfiguration, names: string[]): string[] {
  return dependsOn.flatMap((entry) =>
    typeof entry === 'string' ? names.filter((name) => entry.startsWith(`${name}:`)) : (entry.projects ?? []),
  );
}

export function readGraph(root: string, { nodes, dependencies }: ProjectGraph): GraphNode[] {
  const names = Object.keys(nodes);
  return Object.values(nodes).map(({ name, type, data }) => {
    const targets = Object.entries(data.targets ?? {});
    const config = configIn(root, data.root);
    const served = targets.filter(([target]) => SERVING.includes(target));
    // Nx's Vite plugin gives a library with a Vite config serving targets too, but only an app has a page.
    const hasPage = existsSync(join(root, data.root, 'index.html'));
    return {
      name,
      root: data.root,
      sourceRoot: data.sourceRoot ?? data.root,
      isApp:
        hasPage ||
        (config
          ? served.length > 0
          : type === 'app' || (served.length > 0 && data.projectType !== 'library')),
      config,
      dependencies: unique(
        (dependencies[name] ?? []).map(({ target }) => target).filter((target) => target in nodes),
      ),
      starts: unique(served.flatMap(([, target]) => namedBy(target, names))),
    };
  });
}
