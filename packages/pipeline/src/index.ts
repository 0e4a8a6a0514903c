export { renewCacheKey } from '@stably/workspace';
export * from './command';
export * from './decisions';
export { execute } from './execute';
export type { Job } from './job';
export * from './plans';
export { foldersOf, projectOf } from './graph';
