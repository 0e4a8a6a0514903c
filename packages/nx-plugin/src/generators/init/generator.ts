import { logger, type GeneratorCallback, type Tree } from '@nx/devkit';
import { StablyError } from '@stably/contracts';
import { addPlugin } from './add-plugin';
import { RULES, SETTINGS } from './templates';

const IGNORES_OUR_FOLDER = /^\uFEFF?(\/|\*\*\/)?\.stably(\/(\*\*?|\*\*\/\*)?)? *$/m;

function ignoreOurFolder(tree: Tree): void {
  const bytes = tree.read('.gitignore') ?? Buffer.alloc(0);
  const text = bytes.toString();
  if (IGNORES_OUR_FOLDER.test(text)) return;
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const entry = `${text === '' || text.endsWith('\n') ? '' : lineEnd}.stably/${lineEnd}`;
  tree.write('.gitignore', Buffer.concat([bytes, Buffer.from(entry)]));
}

export default function init(tree: Tree): GeneratorCallback {
  const nxJson = tree.read('nx.json', 'utf-8');
  if (nxJson === null) {
    throw new StablyError(
      'nx.json is missing',
      'stably is an Nx plugin, and is registered in that file.',
      'Run `npx nx init`, then `nx g stably:init` again.',
    );
  }
  const withPlugin = addPlugin(nxJson);
  if (withPlugin !== nxJson) tree.write('nx.json', withPlugin);

  if (!tree.exists('STABLY.md')) tree.write('STABLY.md', RULES);
  // A new stably.yaml would hide that the settings in a misnamed stably.yml are not read.
  if (tree.exists('stably.yml')) logger.warn('stably.yml is not read. Its settings belong in stably.yaml.');
  else if (!tree.exists('stably.yaml')) tree.write('stably.yaml', SETTINGS);
  ignoreOurFolder(tree);

  return () => logger.info('stably is set up. To repair failing tests, run: npx nx run-many -t fix');
}
