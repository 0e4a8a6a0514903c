import { addPlugin } from './add-plugin';
import { RULES, SETTINGS } from './init-templates';

const IGNORES_OUR_FOLDER = /^\uFEFF?(\/|\*\*\/)?\.stably(\/(\*\*?|\*\*\/\*)?)? *$/m;

/** The workspace's files: Nx's tree, or the disk. */
export interface Files {
  read(file: string): Buffer | null;
  write(file: string, content: Buffer | string): void;
}

function ignoreOurFolder(files: Files): void {
  const bytes = files.read('.gitignore') ?? Buffer.alloc(0);
  const text = bytes.toString();
  if (IGNORES_OUR_FOLDER.test(text)) return;
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const entry = `${text === '' || text.endsWith('\n') ? '' : lineEnd}.stably/${lineEnd}`;
  files.write('.gitignore', Buffer.concat([bytes, Buffer.from(entry)]));
}

/** Writes what is missing of the settings files, and registers the plugin where there is an nx.json. */
export function initialise(files: Files, warn: (message: string) => void): void {
  const nxJson = files.read('nx.json')?.toString();
  const withPlugin = nxJson === undefined ? undefined : addPlugin(nxJson);
  if (withPlugin && withPlugin !== nxJson) files.write('nx.json', withPlugin);

  if (!files.read('STABLY.md')) files.write('STABLY.md', RULES);
  // A new stably.yaml would hide that the settings in a misnamed stably.yml are not read.
  if (files.read('stably.yml')) warn('stably.yml is not read. Its settings belong in stably.yaml.');
  else if (!files.read('stably.yaml')) files.write('stably.yaml', SETTINGS);
  ignoreOurFolder(files);
}
