export { inspectTest, type Inspector } from './inspector';
export { parseChain } from './parse-chain';
export type { Answer, FailureNote, SuiteConfig } from './protocol';
export { runTests, type RunRequest, type Selection } from './runner';
export * from './servers';
export { openSuite, type Suite } from './suite';
