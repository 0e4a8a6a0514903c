export * from './edits';
export * from './module';
export * from './positions';
