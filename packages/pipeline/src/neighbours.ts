import { isWithin, StablyError, unique, type Edit, type GraphNode } from '@stably/contracts';
import { isScript } from '@stably/syntax';
import { needsRepair } from '@stably/triage';
import { importsOf } from '@stably/workspace';
import { explore } from './explore';
import type { Context } from './job';
import { Proposals } from './proposals';
import { Session } from './session';
import { isGreen, verify } from './verify';

export interface Neighbour {
  node: GraphNode;
  /** The edited files that it imports. */
  files: string[];
}

/** The other e2e projects that import any of the edited files. */
export async function neighboursOf(
  { graph, project, repository, sources }: Context,
  edits: Edit[],
): Promise<Neighbour[]> {
  const edited = unique(edits.map((edit) => edit.file));
  const others = graph.filter((node) => node.config && node.name !== project);
  if (edited.length === 0 || others.length === 0) return [];
  const scripts = (await repository.files(others.map((node) => node.root))).filter(isScript);
  const ownerOf = (file: string): GraphNode | undefined =>
    graph.filter(({ root }) => isWithin(root, file)).sort((a, b) => b.root.length - a.root.length)[0];
  const owners = new Map(scripts.map((file) => [file, ownerOf(file)]));
  return others.flatMap((node) => {
    const imported = importsOf(
      sources,
      scripts.filter((file) => owners.get(file) === node),
    );
    const files = edited.filter((file) => imported.has(file));
    return files.length > 0 ? [{ node, files }] : [];
  });
}

/**
 * Why a neighbour cannot live with the edits, if it can't. It may be red for reasons of its own, so it is judged
 * with its own verified repairs merged in, as its own `fix` would make them.
 */
export async function objectionOf(
  context: Context,
  { node, files }: Neighbour,
  edits: Edit[],
): Promise<string | undefined> {
  const settings = { ...context.settings, spec: undefined, grep: undefined, playwrightProject: undefined };
  try {
    return await Session.with(
      { ...context, project: node.name, settings, consultant: undefined, recorded: undefined },
      node,
      async (session) => {
        const choice = {
          tests: [],
          files: session.testFiles.specs.filter((spec) => session.uses(spec, files)),
        };
        if (choice.files.length === 0) return undefined;
        const proposals = new Proposals(session, edits);
        const exploration = await explore(session, choice, proposals);
        const after = await verify(session, proposals, exploration);
        const red = [...exploration.first.values()].find((result) => {
          const verified = after.get(result.test.id);
          return verified ? !isGreen(verified) : needsRepair(result) || result.status === 'blocked';
        });
        return (
          red &&
          `${node.name} uses ${files.join(', ')} too, and "${red.test.title}" fails there with the edit.`
        );
      },
    );
  } catch (error) {
    if (!(error instanceof StablyError)) throw error;
    return `${node.name} uses ${files.join(', ')} too, and could not be checked. ${error.title}`;
  }
}
