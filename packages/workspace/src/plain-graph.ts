import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isWithin, unique, type GraphNode } from '@stably/contracts';
import { parse } from 'jsonc-parser';
import { foldersWith } from './configs';
import { projectNameOf } from './locate';
import { SERVING } from './nx-graph';
import { isTestFolder } from './shared-tree';

type Manifest = Partial<Record<string, Record<string, string>>>;

const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];

/** The innermost project that holds a path. */
export function ownerOf(graph: GraphNode[], path: string): GraphNode | undefined {
  const depthOf = ({ root }: GraphNode): number => (root === '.' ? 0 : root.length);
  return graph.filter(({ root }) => isWithin(root, path)).sort((a, b) => depthOf(b) - depthOf(a))[0];
}

function manifestIn(root: string, folder: string): Manifest {
  const path = join(root, folder, 'package.json');
  return (existsSync(path) && (parse(readFileSync(path, 'utf8')) as Manifest | undefined)) || {};
}

function nodeAt(root: string, folder: string, graph: GraphNode[], config?: string): GraphNode {
  const name = projectNameOf(root, posix.join(folder, 'package.json'));
  return {
    name: graph.some((node) => node.name === name) ? `${name}-${graph.length}` : name,
    ...{ root: folder, sourceRoot: folder, config, dependencies: [], starts: [] },
    // Tests are known to be alone in a folder only where its name says so.
    isApp: config !== undefined && !isTestFolder(folder),
  };
}

/** Gives each config a project. A new one tests the project around it. */
export function withSuites(root: string, graph: GraphNode[], configs: string[]): GraphNode[] {
  return configs.reduce((nodes, config) => {
    const folder = posix.dirname(config);
    const owner = ownerOf(nodes, folder);
    if (owner?.root === folder)
      return nodes.map((node) => (node === owner ? { ...node, config: node.config ?? config } : node));
    const tested = owner ? [owner] : graph.filter(({ isApp }) => isApp);
    return [
      ...nodes,
      { ...nodeAt(root, folder, nodes, config), dependencies: tested.map(({ name }) => name) },
    ];
  }, graph);
}

/** The graph of a repository without Nx: its root, its packages and the folders of its configs. */
export function plainGraph(root: string, configs: string[]): GraphNode[] {
  const configAt = (folder: string): string | undefined =>
    configs.find((file) => posix.dirname(file) === folder);
  const folders = unique([
    ...configs.map((file) => posix.dirname(file)),
    ...foldersWith(root, 'package.json'),
    '.',
  ]);
  const graph: GraphNode[] = [];
  // The configs' projects come first and keep their names, under which runs are recorded.
  for (const folder of folders) graph.push(nodeAt(root, folder, graph, configAt(folder)));

  const isServed = ({ root: folder }: GraphNode): boolean =>
    !isTestFolder(folder) &&
    (existsSync(join(root, folder, 'index.html')) ||
      SERVING.some((script) => manifestIn(root, folder)['scripts']?.[script]));
  const served = graph.filter((node) => node.root !== '.' && isServed(node));

  const dependenciesOf = (node: GraphNode): GraphNode[] => {
    const manifest = manifestIn(root, node.root);
    const others = graph.filter((other) => other !== node);
    const declared = others.filter(({ name }) => DEPENDENCY_FIELDS.some((field) => manifest[field]?.[name]));
    const around = ownerOf(others, node.root);
    const isSuite = node.config !== undefined;
    if (node.root !== '.' && (!isSuite || [node, ...declared].some((app) => served.includes(app))))
      return declared;
    if (around && served.includes(around)) return [...declared, around];
    // Nothing says which app these tests run against.
    return others.filter((other) => other.root === '.' || !other.config || other.isApp);
  };
  return graph.map((node) => ({
    ...node,
    isApp: node.isApp || node.root === '.' || served.includes(node),
    dependencies: unique(dependenciesOf(node).map(({ name }) => name)),
  }));
}
