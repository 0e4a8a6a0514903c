export type { HealingContext } from './healer';
export { hasStepsRunning, leavesStepsRunning } from './missing-await';
export * from './propose';
export { Tracer } from './tracing';
