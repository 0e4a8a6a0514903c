export type { HealingContext } from './healer';
export { leavesStepsRunning } from './missing-await';
export * from './propose';
export { Tracer } from './tracing';
