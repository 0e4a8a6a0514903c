import type { Report } from '@stably/contracts';
import { renderHtml } from './html-page';
import { renderMarkdown } from './markdown';

/** Each form of a project's latest report, with its path in the store. */
export function reportFiles(
  report: Report,
  read: Parameters<typeof renderHtml>[1],
): [string, string | Report][] {
  const path = `projects/${report.project}/report`;
  return [
    [`${path}.json`, report],
    [`${path}.md`, renderMarkdown(report)],
    [`${path}.html`, renderHtml(report, read)],
  ];
}
