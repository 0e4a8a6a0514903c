export { publish } from './publish';
export type { Published, PublishOptions } from './published';
export { writeJobSummary } from './summary';
