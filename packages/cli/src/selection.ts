import { posix } from 'node:path';
import { StablyError, unique, type GraphNode } from '@stably/contracts';
import { affectedBy, changedFiles } from './affected';
import { basesOf } from './bases';
import { loadGraph } from './graph';
import type { Invocation } from './invocation';
import { configsOf, ownConfig } from './suites';

export interface Choice {
  project?: string[];
  affected?: boolean;
}

export interface Selection {
  graph: GraphNode[];
  /** Undefined where the user has narrowed nothing. */
  projects?: string[];
}

export function suitesIn(graph: GraphNode[]): string[] {
  return graph.filter(({ config }) => config).map(({ name }) => name);
}

export async function select(invocation: Invocation, { project, affected }: Choice): Promise<Selection> {
  const { root } = invocation;
  const configs = configsOf(invocation);
  const graph = await loadGraph(root, configs);
  const suites = suitesIn(graph);

  const unknown = project?.find((name) => !suites.includes(name));
  if (unknown !== undefined) {
    throw new StablyError(
      `There is no e2e project ${JSON.stringify(unknown)}.`,
      `The projects with a Playwright config are ${suites.join(', ')}.`,
      "Name one of those. For one of Playwright's projects, `test` has --project and the other commands --playwright-project.",
    );
  }
  const config = ownConfig(invocation, configs);
  const own = graph.find((node) => config && node.root === posix.dirname(config))?.name;
  if (invocation.config && project?.some((name) => name !== own)) {
    throw new StablyError(
      `${invocation.config} is not the config of ${project.join(' and ')}.`,
      `It belongs to ${own}.`,
      'Give either the config or the projects.',
    );
  }
  const projects = project ? unique(project) : own ? [own] : undefined;
  if (!affected) return { graph, projects };
  const reached = await affectedBy(root, graph, await changedFiles(root, basesOf(root, process.env)));
  return { graph, projects: (projects ?? suites).filter((name) => reached.includes(name)) };
}
