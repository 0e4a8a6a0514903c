export { recordFailedStart } from './failed-start';
export { inEnvironment } from './environment';
export { findRun, type FoundRun, type RunQuery } from './find';
export { mergeParts } from './merge';
export { currentRunId } from './run-id';
export { partFolder, readRun, writePart } from './store';
export { listRuns, type RunSummary } from './store-list';
export { recordTests, type RecordRequest } from './record';
export { scrubTrace } from './scrub-trace';
