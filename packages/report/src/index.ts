export * from './github';
export { renderMarkdown } from './markdown';
export * from './progress';
export * from './terminal';
export { html, Html } from './html';
export type { ViewOptions } from './html-issue';
export { renderHtml } from './html-page';
export { REPORT_STYLES } from './html-styles';
export { renderReportView } from './html-view';
