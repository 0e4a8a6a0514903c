export type { HealingContext } from './healer';
export * from './propose';
export { Tracer } from './tracing';
