import type { GeneratorCallback, Tree } from '@nx/devkit';
import { StablyError } from '@stably/contracts';
import { initialise } from '@stably/workspace';

export default function init(tree: Tree): GeneratorCallback {
  if (!tree.exists('nx.json')) {
    throw new StablyError(
      'nx.json is missing',
      'The plugin is registered in that file.',
      'Run `npx nx init`, then `nx g stably:init` again. Without Nx, run `npx --no stably init`.',
    );
  }
  initialise(tree, console.warn);
  return () => console.info('stably is set up. To repair failing tests, run: npx nx run-many -t fix');
}
