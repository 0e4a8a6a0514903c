import { posix } from 'node:path';
import type { Sources } from '@stably/contracts';
import { specifiersIn } from './test-code';

/** The lines of a Playwright config that start servers, without loading it. */
export function serverCommandsOf(sources: Sources, config: string): string[] {
  return (
    sources
      .read(config)
      ?.replaceAll('`', ' ')
      .match(/\bcommand:.*/g) ?? []
  );
}

/** Whether the app names a file in a way that no resolver follows: a bundler's alias, a glob, a URL or a command. */
export function implicitLoads(sources: Sources, app: string[], configs: string[]): (file: string) => boolean {
  const texts = [
    ...app.filter((file) => !/tsconfig[\w.]*\.json$/.test(file)).map((file) => sources.read(file) ?? ''),
    ...configs.flatMap((config) => serverCommandsOf(sources, config)),
  ];
  let unresolved: string[] | undefined;
  return (file) => {
    const { name, base, dir } = posix.parse(file);
    const folder = posix.basename(dir);
    const marks = [base, ...(folder ? ['${', '*', `' +`, `" +`].map((rest) => `${folder}/${rest}`) : [])];
    if (texts.some((text) => marks.some((mark) => text.includes(mark)))) return true;
    unresolved ??= app
      .flatMap((from) => specifiersIn(sources.read(from) ?? '').filter((to) => !sources.resolve(from, to)))
      .map((specifier) => posix.basename(specifier).replace(/^[@$~#]|\.\w+$/g, ''));
    return unresolved.includes(name === 'index' ? folder : name);
  };
}
