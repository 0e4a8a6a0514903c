export * from './markdown';
export * from './progress';
export * from './terminal';
