import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { cacheId, locatorHealsOf, RUN_CONFIG, runConfigSchema } from '@stably/contracts';
import { relativeTo, withoutHealed, type Counsel } from '@stably/playwright';
import {
  addFingerprints,
  createRedactor,
  fingerprintsOf,
  parseSettings,
  projectNameOf,
  renewCacheKey,
} from '@stably/workspace';

export { contentShownBy, rememberContent } from '@stably/workspace';

export const parseRunConfig: Counsel['parseRunConfig'] = (exported) =>
  parseSettings(runConfigSchema, exported, () => RUN_CONFIG).autoHeal ?? {};

export const adviserFor: Counsel['adviserFor'] = async (where) =>
  (await import('../adviser')).adviserFor(where);

export const choose: Counsel['choose'] = async (root, brief) =>
  process.env['ANTHROPIC_API_KEY'] ? (await import('../choose')).choose(root, brief) : undefined;

export const remember: Counsel['remember'] = (root, notes) => {
  const path = notes[0]?.config;
  if (!path) return;
  const config = relativeTo(root, realpathSync(path));
  const heals = notes.flatMap(locatorHealsOf);
  if (heals.length > 0 && existsSync(join(root, 'nx.json')))
    renewCacheKey(root, cacheId(posix.dirname(config)));
  const seen = notes.flatMap((own) => (locatorHealsOf(own).length > 0 ? [] : own.sightings));
  const fresh = fingerprintsOf(
    withoutHealed(seen, heals),
    createRedactor(root, [dirname(path), process.cwd()]),
  );
  if (fresh.length > 0) addFingerprints(root, projectNameOf(root, config), fresh);
};
