import { isWithin, type GraphNode, type Project } from '@stably/contracts';
import { isScript } from '@stably/syntax';
import { findTestCode, isAppSource, isNamedAsTest, separateTestCode } from '@stably/workspace';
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
  const foreign = graph
    .filter((node) => node.config && !node.isApp && node.root !== '.')
    .map((node) => node.root);
  const configs = graph.flatMap((node) => node.config ?? []);
  const isRelated = (app: GraphNode): boolean =>
    reach(graph, [app.name], (node) => node.dependencies).some(
      (node) => node.name === project.name || project.dependencies.includes(node),
    );
  const related = apps.filter(isRelated);
  const folders = (related.length > 0 ? related : apps).map((app) => app.root);

  if (apps.some((app) => isWithin(app.root, project.root))) {
    const around = [...folders, ...testDirs, ...project.dependencies.map(({ root }) => root)];
    return separateTestCode(sources, {
      files: (await repository.files(around)).filter((file) => isScript(file) || isAppSource(file)),
      ...{ testDirs, suites: foreign, roots: graph.map(({ root }) => root) },
      configs: [...configs, ...(context.settings.config ? [context.settings.config] : [])],
    });
  }

  // Where the tests share a folder with an app, only their names tell them apart.
  const isMixed = (folder: string): boolean => apps.some((app) => isWithin(folder, app.sourceRoot));
  const specs = (await repository.files(testDirs)).filter(
    (file) =>
      isScript(file) &&
      (isNamedAsTest(file) || testDirs.some((folder) => isWithin(folder, file) && !isMixed(folder))),
  );

  const appFiles = (folders.length > 0 ? await repository.files(folders) : []).filter(
    (file) =>
      isAppSource(file) &&
      !configs.includes(file) &&
      ![...foreign, ...testDirs.filter((folder) => !isMixed(folder))].some((folder) =>
        isWithin(folder, file),
      ),
  );
  return { specs, all: findTestCode(sources, specs, appFiles) };
}
