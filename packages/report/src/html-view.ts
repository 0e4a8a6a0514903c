import { CATEGORIES, plural, type Category, type Report, type ReportedIssue } from '@stably/contracts';
import { html, type Html } from './html';
import { CATEGORY_NAMES, issueCard, issueRow, prose, type ViewOptions } from './html-issue';
import { REPAIRS } from './wording';

export const SHOWN_IN_FULL = 100;
const NAMED = 1000;
const ORDER = Object.keys(CATEGORY_NAMES) as Category[];

/** Bugs first, then whatever else is left to a person, then the repairs. */
export function inReviewOrder(issues: ReportedIssue[]): ReportedIssue[] {
  const rank = ({ category, status }: ReportedIssue): number =>
    (category === 'actual_bug' ? 0 : 2) + Number(status === 'fixed');
  return issues.toSorted((a, b) => rank(a) - rank(b));
}

export function headlineOf({ issues, tests, success }: Report): string {
  const open = issues.filter(({ status }) => status !== 'fixed');
  const bugs = open.filter(({ category }) => category === 'actual_bug').length;
  const parts = [
    bugs > 0 && `${plural(bugs, 'bug')} found`,
    open.length > bugs && `${plural(open.length - bugs, bugs > 0 ? 'other issue' : 'issue')} to settle`,
    issues.length > open.length && `${plural(issues.length - open.length, 'repair')} to review`,
  ].filter(Boolean);
  if (Object.values(tests).every((count) => count === 0)) return 'No tests ran';
  return parts.join(', ') || (success ? 'All is well' : 'The run did not succeed');
}

/** The counts are radio buttons, so that the styles alone can filter by them. */
function countsOf({ issues }: Report): Html {
  const choice = (value: string, name: string, count: number, title: string): Html =>
    html`<label class="${value}" title="${title}">
      <input
        type="radio"
        name="category"
        value="${value}"
        ${value === 'all' && 'checked'}
        ${count === 0 && 'disabled'}
      />
      <b>${count}</b> ${name}
    </label>`;
  return html`<div class="counts" role="radiogroup" aria-label="Issues by category">
    ${choice('all', 'All', issues.length, 'Every issue')}
    ${ORDER.map((category) =>
      choice(
        category,
        CATEGORY_NAMES[category],
        issues.filter((issue) => issue.category === category).length,
        `${category}: ${CATEGORIES[category].meaning}`,
      ),
    )}
  </div>`;
}

function figuresOf({ tests, issues, durationMs, startedAt }: Report): Html {
  const cost = issues.reduce((sum, { model }) => sum + (model?.costUsd ?? 0), 0);
  const counts = Object.entries(tests).filter(([, count]) => count > 0);
  return html`<p class="tags">
    ${counts.length > 0 && html`<span>Tests: ${counts.map(([label, count]) => `${count} ${label}`).join(', ')}</span>`}
    <span>${(durationMs / 1000).toFixed(1)} s</span>
    <span>${issues.some(({ model }) => model) ? `Model cost $${cost.toFixed(4)}` : 'No model cost'}</span>
    <time datetime="${startedAt}">${startedAt.replace(/T(\d\d:\d\d).*Z$/, ' $1 UTC')}</time>
  </p>`;
}

/** A report as a fragment that needs `REPORT_STYLES` and no script. */
export function renderReportView(report: Report, options: ViewOptions): Html {
  const issues = inReviewOrder(report.issues);
  const unnamed = issues.length - NAMED;
  return html`<div class="report">
    <header class="summary">
      <p class="tags">
        <span class="status ${report.success ? 'fixed' : 'flagged'}"
          >${report.success ? 'Succeeded' : 'Failed'}</span
        >
        <span><b>${report.project}</b></span
        ><span>stably ${report.command}</span>
      </p>
      <h1>${headlineOf(report)}</h1>
      ${figuresOf(report)} ${issues.length > 0 && countsOf(report)}
    </header>
    ${[REPAIRS[report.repairs], ...report.notes].map((note) => note && html`<p class="note">${prose(note)}</p>`)}
    ${issues.length === 0 && report.success && html`<p class="empty">There is nothing to repair or to review.</p>`}
    ${issues.slice(0, SHOWN_IN_FULL).map((issue, index) => issueCard(issue, index, options))}
    ${issues.length > SHOWN_IN_FULL && html`<p class="note">The details of the other ${plural(issues.length - SHOWN_IN_FULL, 'issue')} are in report.md and report.json.</p>`}
    ${issues.slice(SHOWN_IN_FULL, NAMED).map((issue) => issueRow(issue, options))}
    ${unnamed > 0 && html`<p class="note">And ${unnamed} more.</p>`}
  </div>`;
}
