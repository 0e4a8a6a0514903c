export const PLUGIN = 'stably/plugin';
export const RUN_CONFIG = 'stably.config.ts';
/** `${NAME}`, in the value of an environment's variable. */
export const REFERENCE = /\$\{([A-Za-z_]\w*)\}/g;
export const CONFIG_EXTENSIONS = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'];

export const DESCRIPTIONS = {
  triage: 'Group failing Playwright tests by root cause and classify them. Edits nothing.',
  fix: 'Repair the Playwright tests that the app outgrew, and flag real bugs.',
  validate: 'Check that the tests pass and that no change since the base weakens them.',
};
