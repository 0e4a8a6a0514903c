import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parse } from 'jsonc-parser';

function ancestorsOf(folder: string): string[] {
  const isTop = dirname(folder) === folder || existsSync(join(folder, '.git'));
  return isTop ? [folder] : [folder, ...ancestorsOf(dirname(folder))];
}

/** The workspace that a folder is in: Nx's, else the one with stably's settings, else the git repository. */
export function findRoot(from: string): string {
  const start = realpathSync(from);
  const folders = ancestorsOf(start);
  const holding = (name: string): string | undefined =>
    folders.find((folder) => existsSync(join(folder, name)));
  return ['nx.json', 'stably.yaml', 'stably.config.ts', '.git'].map(holding).find(Boolean) ?? start;
}

/** The name that Nx gives the project of a Playwright config, without the time that its graph takes. */
export function projectNameOf(root: string, config: string): string {
  const folder = dirname(join(root, config));
  const nameIn = (file: string): string | undefined => {
    if (!existsSync(join(folder, file))) return undefined;
    const manifest = parse(readFileSync(join(folder, file), 'utf8')) as
      { name?: string; nx?: { name?: string } } | undefined;
    return manifest?.nx?.name ?? manifest?.name;
  };
  const name = nameIn('project.json') ?? nameIn('package.json');
  if (name || folder === root) return name || 'e2e';
  // Without a manifest Nx has no project here, and many apps have a folder `e2e`.
  return existsSync(join(folder, 'project.json')) ? basename(folder) : dirname(config).replaceAll('/', '-');
}
