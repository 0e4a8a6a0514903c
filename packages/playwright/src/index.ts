export type { Answer, SuiteConfig } from './protocol';
export * from './runner';
export * from './servers';
export { openSuite, type Suite } from './suite';
