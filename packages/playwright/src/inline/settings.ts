import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { RUN_CONFIG, StablyError, type AutoHeal } from '@stably/contracts';
import { counsel } from './counsel';

const VARIABLE = 'STABLY_AUTO_HEAL';
const EXAMPLE = '`export default { autoHeal: { locators: true } };`';

/** For Playwright's processes, whose own transform compiles the file. Workers inherit what their parent has read. */
export function autoHealIn(root: string): AutoHeal {
  const known = JSON.parse(process.env[VARIABLE] ?? '{}') as { root?: string; autoHeal: AutoHeal };
  if (known.root === root) return known.autoHeal;
  const file = join(root, RUN_CONFIG);
  if (!existsSync(file)) return {};
  const exported = defaultExportOf(file);
  const autoHeal = counsel().parseRunConfig(exported);
  process.env[VARIABLE] = JSON.stringify({ root, autoHeal });
  return autoHeal;
}

function defaultExportOf(file: string): object {
  let exported: unknown;
  try {
    exported = (createRequire(file)(file) as { default?: unknown } | null)?.default;
  } catch (error) {
    // Only the first line: a code frame or a require stack follows.
    const [cause = ''] = stripVTControlCharacters(String(error)).replaceAll(`${file}: `, '').split('\n');
    throw new StablyError(`${RUN_CONFIG} cannot be loaded`, cause, `Correct it. It needs only ${EXAMPLE}`);
  }
  if (exported instanceof Object && Object.getPrototypeOf(exported) === Object.prototype) return exported;
  throw new StablyError(
    `${RUN_CONFIG} has no settings`,
    exported === undefined ? 'It has no default export.' : 'Its default export is not a plain object.',
    `Write ${EXAMPLE}`,
  );
}
