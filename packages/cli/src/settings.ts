// Imported on demand: yaml and zod take longer to load than all the rest of `stably test`.
export { applyEnvironment, loadConfig } from '@stably/workspace';
