import { plural, type Evidence, type Report, type ReportedIssue, type Test } from '@stably/contracts';

export function placeOf({ file, line, commit }: Evidence): string {
  return [file && `${file}${line ? `:${line}` : ''}`, commit && `commit ${commit.slice(0, 7)}`]
    .filter(Boolean)
    .join(', ');
}

export function nameOf(test: Test): string {
  return `${test.file}:${test.line} › ${test.title}${test.project && ` [${test.project}]`}`;
}

export function summaryOf({ issues, tests, durationMs }: Report): string {
  const count = (status: ReportedIssue['status']): [number, string] => [
    issues.filter((issue) => issue.status === status).length,
    status,
  ];
  const list = (counts: [number, string][]): string =>
    counts.flatMap(([number, label]) => (number > 0 ? `${number} ${label}` : [])).join(', ');
  const ofIssues = list((['fixed', 'flagged', 'unfixed', 'skipped'] as const).map(count));
  const ofTests = list(Object.entries(tests).map(([label, number]) => [number, label]));
  const parts = [
    issues.length > 0 ? `${plural(issues.length, 'issue')}: ${ofIssues}.` : 'No issues.',
    ofTests ? `Tests: ${ofTests}.` : 'No tests ran.',
  ];
  return `${parts.join(' ')} ${(durationMs / 1000).toFixed(1)} s.`;
}

export const REPAIRS: Record<Report['repairs'], string> = {
  none: '',
  'dry-run': 'Dry run: the repairs are verified and were not written.',
  pending: 'The repairs are written when this Nx command ends. Review them with `git diff`.',
  applied: 'The repairs are in the working tree. Review them with `git diff`.',
};

/** A model's part in an issue. */
export function modelOf({ model, modelCouldTake }: ReportedIssue): string[] {
  if (!model) return modelCouldTake ? ['A model could take this issue.'] : [];
  const { requests, inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens, costUsd, said } = model;
  const read = inputTokens + cacheReadTokens + cacheWriteTokens;
  const spend = `${plural(requests, 'request')}, ${read} tokens in (${cacheReadTokens} cached), ${outputTokens} out, $${costUsd.toFixed(4)}.`;
  return [said, spend].filter(Boolean);
}
