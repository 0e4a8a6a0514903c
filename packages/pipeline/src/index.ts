export { renewCacheKey } from '@stably/workspace';
export * from './execute';
export type { Job } from './job';
export * from './plans';
