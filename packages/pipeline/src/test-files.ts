import { isWithin, type GraphNode, type Project } from '@stably/contracts';
import { isScript } from '@stably/syntax';
import { findTestCode, isAppSource, isNamedAsTest } from '@stably/workspace';
import { reach } from './graph';
import type { Context } from './job';

export interface TestFiles {
  /** Every file that may declare tests. */
  specs: string[];
  /** The specs and what only they import. */
  all: string[];
}

export async function findTestFiles(
  context: Context,
  project: Project,
  testDirs: string[],
): Promise<TestFiles> {
  const { repository, sources, graph } = context;
  const apps = graph.filter((node) => node.isApp);
  // Where the tests share a folder with an app, only their names tell them apart.
  const isMixed = (folder: string): boolean => apps.some((app) => isWithin(folder, app.sourceRoot));
  const specs = (await repository.files(testDirs)).filter(
    (file) =>
      isScript(file) &&
      (isNamedAsTest(file) || testDirs.some((folder) => isWithin(folder, file) && !isMixed(folder))),
  );

  const isRelated = (app: GraphNode): boolean =>
    reach(graph, [app.name], (node) => node.dependencies).some(
      (node) => node.name === project.name || project.dependencies.includes(node),
    );
  const related = apps.filter(isRelated);
  const folders = (related.length > 0 ? related : apps).map((app) => app.root);
  const foreign = graph.filter((node) => node.config && !node.isApp).map((node) => node.root);
  const configs = graph.map((node) => node.config);
  const appFiles = (folders.length > 0 ? await repository.files(folders) : []).filter(
    (file) =>
      isAppSource(file) &&
      !configs.includes(file) &&
      ![...foreign.filter((root) => root !== '.'), ...testDirs.filter((folder) => !isMixed(folder))].some(
        (folder) => isWithin(folder, file),
      ),
  );
  return { specs, all: findTestCode(sources, specs, appFiles) };
}
