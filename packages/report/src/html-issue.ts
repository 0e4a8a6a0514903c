import {
  CATEGORIES,
  plural,
  unique,
  type Category,
  type Evidence,
  type ReportedIssue,
} from '@stably/contracts';
import { clip } from './fitting';
import { html, type Html } from './html';
import { diffView } from './html-diff';
import { figuresOf, type FileUrl } from './html-pictures';
import { modelOf, nameOf, placeOf } from './wording';

const HUNKS_SHOWN = 2;
const TESTS_LISTED = 100;
const LONGEST_TITLE = 300;
const LONGEST_TEXT = 4000;

export interface ViewOptions {
  /** The address of a file that the report names, or undefined where it is gone. */
  fileUrl: FileUrl;
  /** The address of a viewer for a trace. */
  traceUrl?(file: string): string;
  /** Controls for the head of an issue. */
  actions?(issue: ReportedIssue): Html;
}

export const CATEGORY_NAMES: Record<Category, string> = {
  actual_bug: 'Bug',
  test_outdated: 'Outdated test',
  ui_change: 'UI change',
  unstable: 'Unstable',
  miscellaneous: 'Other',
};

/** Only for stably's own sentences, which set commands in backticks. */
export function prose(text: string): Html {
  return html`${text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? html`<code>${part}</code>` : part))}`;
}

function section(title: string, body: Html | Html[], kind = ''): Html {
  return html`<section class="${kind}">
    <h3>${title}</h3>
    ${body}
  </section>`;
}

function fact(item: Evidence): Html {
  const [text, place] = [clip(item.summary, LONGEST_TEXT), placeOf(item)];
  return html`<li>
    ${text.includes('\n') ? html`<pre>${text}</pre>` : text}
    ${place && html`<span class="place">${place}</span>`}
  </li>`;
}

function changesOf(issue: ReportedIssue, hunks: Evidence[]): Html[] {
  const { category, diff, suggestion } = issue;
  const isBug = category === 'actual_bug';
  // An issue without tests is a weakening of them.
  const cause = isBug
    ? 'Suspect change in the app'
    : issue.tests.length > 0
      ? 'What changed in the app'
      : 'What changed';
  const ofApp = hunks.map((item) => diffView(item.hunk ?? '', placeOf(item)));
  return [
    ...(hunks.length > 0 ? [section(cause, ofApp)] : []),
    ...(diff ? [section(isBug ? 'The patch to the app' : 'What changed in the test', diffView(diff))] : []),
    ...(suggestion ? [section('Suggested, not made', diffView(suggestion))] : []),
  ];
}

function traceOf({ trace }: ReportedIssue, { fileUrl, traceUrl }: ViewOptions): Html | undefined {
  const url = trace && fileUrl(trace.file);
  if (!url) return undefined;
  const name = trace.file.split('/').at(-1);
  return html`<p class="trace">
    ${traceUrl && html`<a class="button" href="${traceUrl(trace.file)}" target="_blank" rel="noreferrer">Open trace</a>`}
    <a class="button" href="${url}" download="${name}">Download trace</a>
    <span>of “${clip(trace.title, LONGEST_TITLE)}”</span>
    <code class="command">npx playwright show-trace ${name}</code>
  </p>`;
}

function testsOf({ tests }: ReportedIssue): Html | false {
  const left = tests.length - TESTS_LISTED;
  return (
    tests[0] !== undefined &&
    html`<details>
      <summary>
        ${plural(tests.length, 'test')}
        <span class="place">${clip(tests[0].title, 80)}${tests.length > 1 && ', …'}</span>
      </summary>
      <ul class="facts">
        ${tests.slice(0, TESTS_LISTED).map((test) => html`<li>${clip(nameOf(test), LONGEST_TEXT)}</li>`)}
        ${left > 0 && html`<li>And ${left} more in report.json</li>`}
      </ul>
    </details>`
  );
}

function headOf(issue: ReportedIssue, { actions }: ViewOptions): Html {
  const { status, category, rootCause, tests, model, pullRequest = '' } = issue;
  return html`<header>
    <p class="tags">
      <span class="status ${status}">${status}</span>
      <span class="category" title="${category}: ${CATEGORIES[category].meaning}"
        >${CATEGORY_NAMES[category]}</span
      >
      ${tests.length > 0 && html`<span>${plural(tests.length, 'test')}</span>`}
      <span>${model ? `$${model.costUsd.toFixed(4)}` : 'No model'}</span>
      ${/^https?:\/\//i.test(pullRequest) && html`<a href="${pullRequest}" rel="noreferrer">Pull request</a>`}
    </p>
    <h2>${clip(rootCause, LONGEST_TITLE)}</h2>
    ${actions && html`<div class="actions">${actions(issue)}</div>`}
  </header>`;
}

/** An issue's head alone, for a page with very many. */
export function issueRow(issue: ReportedIssue, options: ViewOptions): Html {
  return html`<article class="issue brief ${issue.category}" data-issue="${issue.id}">
    ${headOf(issue, options)}
  </article>`;
}

/** In the order of a review: the app's change, the test's, the pictures, the proof. */
export function issueCard(issue: ReportedIssue, index: number, options: ViewOptions): Html {
  const isFixed = issue.status === 'fixed';
  const hunks = unique(
    issue.evidence.filter(({ hunk }) => hunk),
    ({ hunk }) => hunk,
  ).slice(0, HUNKS_SHOWN);
  const facts = issue.evidence.filter(({ kind }) => kind !== 'image');
  const list = html`<ul class="facts">
    ${facts.map(fact)}
  </ul>`;
  // With a hunk to look at, a repair's evidence only says the same in words.
  const isFolded = isFixed && hunks.length > 0;
  const changes = changesOf(issue, hunks);
  const figures = figuresOf(issue, `issue-${index}`, options.fileUrl);
  const parts = [...(facts.length > 0 && !isFolded ? [section('Evidence', list)] : []), ...changes];
  // A lone picture takes the place beside the change, and the evidence goes below them.
  const rows =
    figures.length === 1 && changes.length < 2 && parts.length === 2
      ? [[...parts.slice(1), ...figures], parts.slice(0, 1)]
      : [parts, figures];
  const model = modelOf(issue);
  return html`<article class="issue ${issue.category}" data-issue="${issue.id}" tabindex="0">
    ${headOf(issue, options)} ${rows.map((row) => row.length > 0 && html`<div class="columns">${row}</div>`)}
    ${section(
      isFixed ? 'Proof' : 'What now',
      html`<p>${prose(issue.outcome)}</p>
        ${traceOf(issue, options)}`,
      `outcome ${issue.status}`,
    )}
    <footer>
      ${
        isFolded &&
        html`<details>
          <summary>Evidence <span class="place">${plural(facts.length, 'item')}</span></summary>
          ${list}
        </details>`
      }
      ${testsOf(issue)}
      ${model.length > 0 && html`<p class="model">${clip(model.join(' '), LONGEST_TEXT)}</p>`}
    </footer>
  </article>`;
}
