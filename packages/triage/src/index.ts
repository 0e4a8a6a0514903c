export * from './triage';
export type { Background } from './cause';
