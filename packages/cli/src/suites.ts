import { posix } from 'node:path';
import { isWithin, StablyError } from '@stably/contracts';
import { findConfigs } from '@stably/workspace';
import { fromRoot, type Invocation } from './invocation';

/** Every Playwright config of the workspace, after the one that the user named. */
export function configsOf({ root, config }: Invocation): string[] {
  const configs = [...new Set([...(config ? [config] : []), ...findConfigs(root)])];
  if (configs.length > 0) return configs;
  throw new StablyError(
    'There is no Playwright config.',
    `No playwright.config.* was found in ${root}.`,
    'Name one with --config, or another workspace with --cwd.',
  );
}

/** `--config`, else the config whose folder the user is in. The root is every project's folder, and so picks none. */
export function ownConfig({ root, cwd, config }: Invocation, configs: string[]): string | undefined {
  const around = configs.filter(
    (file) => file.includes('/') && isWithin(posix.dirname(file), fromRoot(root, cwd)),
  );
  return config ?? around.sort((a, b) => posix.dirname(b).length - posix.dirname(a).length)[0];
}
