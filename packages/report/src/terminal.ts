import { stripVTControlCharacters } from 'node:util';
import { plural, type Report, type ReportedIssue } from '@stably/contracts';
import colors from 'picocolors';
import { modelOf, nameOf, placeOf, REPAIRS, summaryOf } from './wording';

const LISTED = 4;
const MARKS = {
  fixed: colors.green('✔ fixed'),
  flagged: colors.red('✖ flagged'),
  unfixed: colors.yellow('● unfixed'),
  skipped: colors.yellow('○ skipped'),
};

/** Page text and test titles must not steer the terminal. */
export function plain(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');
}

function field(label: string, lines: string[]): string[] {
  return lines
    .flatMap((line) => line.split('\n'))
    .map((line, index) => `  ${colors.dim((index === 0 ? label : '').padEnd(10))}${line}`);
}

function few(lines: string[], noun: string): string[] {
  return lines.length > LISTED + 1
    ? [...lines.slice(0, LISTED), `and ${plural(lines.length - LISTED, `more ${noun}`)}`]
    : lines;
}

function changedLines(diff: string): string[] {
  let file = '';
  return plain(diff)
    .split('\n')
    .flatMap((line) => {
      if (line.startsWith('+++ b/')) file = line.slice(6).trim();
      if (/^(\+\+\+ b|--- a)\//.test(line)) return [];
      if (line.startsWith('@@')) return colors.cyan(`${file} ${line}`);
      return line.startsWith('+') ? colors.green(line) : line.startsWith('-') ? colors.red(line) : [];
    });
}

function issueLines(issue: ReportedIssue): string[] {
  const evidence = issue.evidence.map((item) => {
    const place = plain(placeOf(item));
    return `${plain(item.summary)}${place && colors.dim(` (${place})`)}`;
  });
  return [
    `${MARKS[issue.status]}  ${colors.bold(issue.category)}  ${plain(issue.rootCause)}`,
    ...field(
      'tests',
      few(
        issue.tests.map((test) => plain(nameOf(test))),
        'test',
      ),
    ),
    ...field('evidence', few(evidence, 'item')),
    ...field('change', changedLines(issue.diff)),
    ...field('suggested', changedLines(issue.suggestion ?? '')),
    ...field('model', modelOf(issue).map(plain)),
    ...field('outcome', [plain(issue.outcome)]),
    '',
  ];
}

export function renderTerminal(report: Report): string {
  return [
    '',
    ...report.issues.flatMap(issueLines),
    ...report.notes.map((note) => `${colors.yellow('note')}  ${plain(note)}`),
    (report.success ? colors.green : colors.red)(summaryOf(report)),
    ...[REPAIRS[report.repairs]].filter(Boolean),
    colors.dim(`Report: .stably/projects/${report.project}/report.html`),
    '',
  ].join('\n');
}
