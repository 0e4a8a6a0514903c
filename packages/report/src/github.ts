import { plural, unique, type Report, type ReportedIssue } from '@stably/contracts';
import { clip, fit, type Entry } from './fitting';
import { block, detailsOf, text } from './markdown';
import { summaryOf } from './wording';

/** GitHub counts characters, of which there are never more than bytes. */
const BODY_BYTES = 65_536;
const LISTED = 5;

export const COMMENT_MARK = '<!-- stably:advice -->';
export const WITHDRAWN_MARK = '<!-- stably:withdrawn -->';

export interface ProjectIssue {
  project: string;
  issue: ReportedIssue;
}

export interface ShownRepair extends ProjectIssue {
  /** The commit that its tests ran against. */
  verifiedAt: string;
}

/** A verified repair that is not published. */
export interface HeldBack {
  project: string;
  issue: string;
  rootCause: string;
  reason: string;
}

/** What there is to tell about a commit, beside its repairs. */
export interface Advice {
  commit: string;
  /** Each project's newest. */
  reports: Report[];
  heldBack: HeldBack[];
  /** What became of the repairs. */
  message: string;
  pullRequest?: string;
}

const short = (commit: string): string => text(commit.slice(0, 7));
const line = (value: string): string => text(clip(value, 300));
const link = (label: string, address = ''): string =>
  /^https?:\/\/[^\s<>\\]+$/.test(address) ? `[${label}](<${address}>)` : '';

function entryOf({ project, issue }: ProjectIssue, note = ''): Entry {
  const heading = `### ${line(project)}, ${issue.status}: ${line(issue.rootCause)}`;
  const brief = {
    ...issue,
    tests: issue.tests.slice(0, LISTED),
    evidence: issue.evidence.slice(0, LISTED).map((item) => ({ ...item, summary: clip(item.summary, 500) })),
  };
  const form = (shown: ReportedIssue, ...more: string[]): string =>
    [heading, note, ...detailsOf(shown), ...more].filter(Boolean).join('\n\n');
  const count = `${plural(issue.tests.length, 'test')} in all.`;
  return [
    form(issue),
    form(brief, count),
    form({ ...brief, diff: '', suggestion: undefined }, count),
    heading,
  ];
}

function heldEntries(heading: string, held: HeldBack[]): Entry[] {
  const entries = held.map(({ project, rootCause, reason }): Entry => {
    const name = `- ${line(project)}: ${line(rootCause)}`;
    return [`${name} — ${text(reason)}`, `${name} — ${line(reason)}`];
  });
  return entries.length > 0 ? [[`### ${heading}`], ...entries] : [];
}

/** Everything that is not fixed, bugs first. */
export function openIssues(reports: Report[]): ProjectIssue[] {
  const isBug = ({ issue }: ProjectIssue): number => Number(issue.category === 'actual_bug');
  return reports
    .flatMap(({ project, issues }) => issues.map((issue) => ({ project, issue })))
    .filter(({ issue }) => issue.status !== 'fixed')
    .sort((a, b) => isBug(b) - isBug(a));
}

function adviceEntries({ commit, reports, heldBack, message, pullRequest }: Advice): Entry[] {
  const open = openIssues(reports);
  const projects = line(reports.map(({ project }) => project).join(', '));
  const isWell = heldBack.length === 0 && reports.every((report) => report.success && !report.issues.length);
  const verdict =
    open.length > 0
      ? `**${plural(open.length, 'issue')} left to settle** at ${short(commit)}.`
      : isWell
        ? `**All is well** in ${projects} at ${short(commit)}.`
        : `No bugs or advice for ${projects} at ${short(commit)}.`;
  return [
    ['## stably'],
    ...(reports.length > 0 ? [[verdict] as Entry] : []),
    [`${text(clip(message, 2000))} ${link('Review the repairs', pullRequest)}`.trim()],
    ...open.map((item) => entryOf(item, link('Its repair', item.issue.pullRequest))),
    ...heldEntries('Repairs held back', heldBack),
  ];
}

export function renderComment(advice: Advice): string {
  return fit([[COMMENT_MARK], ...adviceEntries(advice)], BODY_BYTES);
}

/** The job summary of `stably pr`. `patch` holds the repairs that could not be pushed. */
export function renderPublication(advice: Advice, patch: string, bytes: number): string {
  const heading = '### The repairs\n\nThey are in `.stably/repairs.patch`, for `git apply`.';
  const patches: Entry[] = patch ? [[`${heading}\n\n${block(patch, 'diff')}`, heading]] : [];
  return fit([...adviceEntries(advice), ...patches], bytes);
}

/** The job summary of `triage`, `fix` and `validate`. */
export function renderJobSummary(reports: Report[], bytes: number): string {
  const entries = reports.flatMap((report): Entry[] => [
    [
      `## stably ${report.command}: ${line(report.project)}\n\n**${report.success ? 'Succeeded' : 'Failed'}.** ${summaryOf(report)}`,
    ],
    ...report.notes.map((note): Entry => [`> ${text(note)}`, `> ${line(note)}`]),
    ...report.issues.map((issue) =>
      entryOf({ project: report.project, issue }, link('Its repair', issue.pullRequest)),
    ),
  ]);
  return fit(entries, bytes);
}

function subjectOf(repairs: ProjectIssue[]): string {
  const tests = repairs.flatMap(({ project, issue }) => issue.tests.map(({ id }) => [project, id]));
  const patchesApp = repairs.some(({ issue }) => issue.category === 'actual_bug');
  return `Repair ${plural(unique(tests).length, 'failing test')}${patchesApp ? ' and patch the app' : ''}`;
}

export function renderPullRequest(repairs: ShownRepair[]): { title: string; body: string } {
  const opening = [
    `stably made ${plural(repairs.length, 'repair')}, and the tests of each passed a clean re-run.`,
    'Check that each change in the app was meant before you merge.',
    'stably rewrites this text and this branch on each run, until you push a commit to it.',
  ];
  const entries = repairs.map((repair) => entryOf(repair, `Verified at ${short(repair.verifiedAt)}.`));
  return { title: subjectOf(repairs), body: fit([[opening.join(' ')], ...entries], BODY_BYTES) };
}

export function renderWithdrawal(commit: string, dropped: HeldBack[]): { title: string; body: string } {
  const opening = `**Do not merge this.** At ${short(commit)}, nothing on this branch is left to repair. Close this pull request, or leave it for stably's next repairs.`;
  return {
    title: 'Outdated: nothing is left to repair',
    body: fit([[WITHDRAWN_MARK], [opening], ...heldEntries('Withdrawn', dropped)], BODY_BYTES),
  };
}

/** A commit message has no escapes, and hosts read orders in it: `[skip ci]`, `fixes #1`, trailers. */
function inert(value: string): string {
  return clip(value, 200)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replaceAll('[', '(')
    .replaceAll(']', ')')
    .replace(/@|:(?=\/\/)|([#!]|\bGH-)(?=\d)|NO_(?=CI)|skip-(?=checks)/gi, '$&\u200b');
}

export function renderCommitMessage(repairs: ProjectIssue[]): string {
  const causes = repairs.map(({ project, issue }) => `- ${inert(project)}: ${inert(issue.rootCause)}`);
  return `${subjectOf(repairs)}\n\n${causes.join('\n')}\n\nstably verified each repair with a clean re-run.\n`;
}
