import { createHash } from 'node:crypto';
import { extname } from 'node:path';
import type { Report } from '@stably/contracts';
import { html, Html } from './html';
import { REPORT_STYLES } from './html-styles';
import { headlineOf, renderReportView } from './html-view';

const MEGABYTE = 2 ** 20;

/** The whole page, with its files in it while they fit. `read` answers undefined for one that is gone. */
export function renderHtml(report: Report, read: (file: string) => Uint8Array | undefined): string {
  const images = { room: 12 * MEGABYTE };
  const kinds: Record<string, { type: string; budget: { room: number } }> = {
    '.jpg': { type: 'image/jpeg', budget: images },
    '.png': { type: 'image/png', budget: images },
    '.zip': { type: 'application/zip', budget: { room: 4 * MEGABYTE } },
  };
  const fileUrl = (file: string): string | undefined => {
    const kind = kinds[extname(file)];
    const bytes = kind && read(file);
    if (!bytes || bytes.length > kind.budget.room) return undefined;
    kind.budget.room -= bytes.length;
    return `data:${kind.type};base64,${Buffer.from(bytes).toString('base64')}`;
  };
  const hash = createHash('sha256').update(REPORT_STYLES).digest('base64');
  const policy = `default-src 'none'; img-src data:; style-src 'sha256-${hash}'; base-uri 'none'; form-action 'none'`;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="icon" href="data:," />
        <title>${report.project}: ${headlineOf(report)} · stably</title>
        ${new Html(`<style>${REPORT_STYLES}</style>`)}
      </head>
      <body>
        <main class="page">${renderReportView(report, { fileUrl })}</main>
      </body>
    </html>`.toString();
}
