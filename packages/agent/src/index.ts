export { openAgent, type Agent, type AgentOptions } from './agent';
export type { Diagnosis } from './diagnosis';
export type { Attempt } from './editor';
export { readRules } from './rules';
