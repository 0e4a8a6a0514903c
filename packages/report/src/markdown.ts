import { posix } from 'node:path';
import type { Evidence, Report, ReportedIssue } from '@stably/contracts';
import { modelOf, nameOf, placeOf, REPAIRS, summaryOf } from './wording';

/** Text that no Markdown renderer takes for markup, a link, a mention or the number of an issue. */
export function text(value: string): string {
  return value
    .replace(/[\\`*_[\]<>|~#&$!]/g, '\\$&')
    .replace(/@|:(?=\/\/)|(?<=www)\.|(#|\bGH-)(?=\d)/gi, '$&&#8203;')
    .replace(/\s*[\r\n]\s*/g, ' ');
}

export function block(code: string, language = ''): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${code.trimEnd()}\n${fence}`;
}

function image({ summary, file = '' }: Evidence, folder: string): string {
  const address = posix.relative(folder, file).split('/').map(encodeURIComponent).join('/');
  return `- ${text(summary)}\n\n  ![${text(summary)}](<${address}>)`;
}

/** All that is known of an issue, below its heading. Images can be shown only from a `folder` of the workspace. */
export function detailsOf(issue: ReportedIssue, folder?: string): string[] {
  const evidence = issue.evidence.map((item) => {
    if (item.kind === 'image' && folder) return image(item, folder);
    const place = placeOf(item);
    if (item.summary.includes('\n')) return `\n${block(item.summary)}\n`;
    return `- ${text(item.summary)}${place && ` (${text(place)})`}`;
  });
  return [
    `\`${issue.category}\`. ${text(issue.outcome)}`,
    evidence.length > 0 ? `**Evidence**\n\n${evidence.join('\n')}` : '',
    modelOf(issue).length > 0 ? `**Model** ${text(modelOf(issue).join(' '))}` : '',
    issue.diff && `**Change**\n\n${block(issue.diff, 'diff')}`,
    issue.suggestion ? `**Suggested, not made**\n\n${block(issue.suggestion, 'diff')}` : '',
    issue.tests.length > 0
      ? `**Tests**\n\n${issue.tests.map((test) => `- ${text(nameOf(test))}`).join('\n')}`
      : '',
  ];
}

export function renderMarkdown(report: Report): string {
  const parts = [
    `# stably ${report.command}: ${text(report.project)}`,
    `**${report.success ? 'Succeeded' : 'Failed'}.** ${summaryOf(report)} ${REPAIRS[report.repairs]}`.trim(),
    ...report.notes.map((note) => `> ${text(note)}`),
    ...report.issues.flatMap((issue) => [
      `## ${issue.status}: ${text(issue.rootCause)}`,
      ...detailsOf(issue, `.stably/projects/${report.project}`),
    ]),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
