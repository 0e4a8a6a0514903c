export * from './github';
export { renderMarkdown } from './markdown';
export * from './progress';
export * from './terminal';
