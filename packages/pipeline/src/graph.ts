import { isWithin, type GraphNode, type Project } from '@stably/contracts';

/** The given projects and all that they lead to. */
export function reach(graph: GraphNode[], from: string[], edges: (node: GraphNode) => string[]): GraphNode[] {
  const byName = new Map(graph.map((node) => [node.name, node]));
  const found = new Set(from.flatMap((name) => byName.get(name) ?? []));
  for (const node of found)
    for (const next of edges(node).flatMap((name) => byName.get(name) ?? [])) found.add(next);
  return [...found];
}

/** An e2e project with what its tests run against: its dependencies, and whatever its server commands start. */
export function projectOf(graph: GraphNode[], node: GraphNode, commands: string[]): Project {
  const words = commands
    .flatMap((command) => command.split(/[\s="',]+/))
    .map((word) => word.replace(/^(\.\.?\/)+/, ''));
  const named = graph.filter(({ name, root }) =>
    words.some(
      (word) => word === name || word.startsWith(`${name}:`) || (root !== '.' && isWithin(root, word)),
    ),
  );
  const all = reach(
    graph,
    [node, ...named].map(({ name }) => name),
    (next) => [...next.dependencies, ...next.starts],
  );
  return { name: node.name, root: node.root, dependencies: all.filter((other) => other !== node) };
}

/** Where the app's source is. With no word of that from the graph, it may be anywhere. */
export function foldersOf(project: Project, node: GraphNode): string[] {
  const known = node.isApp || project.dependencies.some((dependency) => dependency.isApp);
  return known ? [project, ...project.dependencies].map(({ root }) => root) : ['.'];
}
