import { plural, type Category, type Site } from '@stably/contracts';
import type { VNode } from 'preact';
import type { Diagnosis } from '../diagnosis';
import type { Row } from '../rows';
import { pathOf } from './router';

export const RESULTS: Record<Row['result'], [label: string, tone: string]> = {
  queued: ['Queued', 'plain'],
  running: ['Running', 'live'],
  passed: ['Passed', 'good'],
  fixed: ['Fixed', 'good'],
  failed: ['Failed', 'bad'],
  incomplete: ['Incomplete', 'warn'],
  damaged: ['Damaged', 'warn'],
};

export const DIAGNOSIS_TONES: Record<Diagnosis['state'], string> = {
  'In Progress': 'live',
  Diagnosed: 'plain',
  'Review fix': 'strong',
  'No fix available': 'warn',
  'No issues': 'good',
  Stopped: 'plain',
};

const ISSUE_NOUNS: Record<Category, string> = {
  actual_bug: 'bug',
  test_outdated: 'outdated test',
  ui_change: 'UI change',
  unstable: 'unstable test',
  miscellaneous: 'other issue',
};

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;
const relative = new Intl.RelativeTimeFormat('en');

export function ResultBadge({ result }: Pick<Row, 'result'>): VNode {
  const [label, tone] = RESULTS[result];
  return <span class={`badge ${tone}`}>{label}</span>;
}

export function DiagnosisBadge({ state, job, issues }: Diagnosis): VNode {
  const badge = `badge ${DIAGNOSIS_TONES[state]}`;
  const counts = Object.entries(ISSUE_NOUNS).flatMap(([category, noun]) => {
    const count = issues[category as Category];
    return count ? plural(count, noun) : [];
  });
  return (
    <span class="diagnosis">
      {job ? (
        <a class={badge} href={pathOf('job', job)}>
          {state}
        </a>
      ) : (
        <span class={badge}>{state}</span>
      )}
      <span class="muted">{counts.join(', ')}</span>
    </span>
  );
}

export function Counts({ tests }: Pick<Row, 'tests'>): VNode {
  const shown = ['failed', 'blocked', 'flaky', 'repaired', 'passed', 'skipped'].filter((name) => tests[name]);
  return (
    <span class="tally">
      {shown.map((name) => (
        <span class={name}>
          {tests[name]} {name}
        </span>
      ))}
    </span>
  );
}

export function When({ at }: { at: string }): VNode {
  const ms = Date.parse(at) - Date.now();
  const [unit, size] = UNITS.find(([, length]) => Math.abs(ms) >= length) ?? [];
  const near = ms > 5000 ? 'in a moment' : 'just now';
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {unit && size ? relative.format(Math.trunc(ms / size), unit) : Number.isNaN(ms) ? at : near}
    </time>
  );
}

export function duration(ms: number | undefined): string {
  if (ms === undefined) return '';
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function Place({ site, of }: { site: Site; of: string[] }): VNode {
  return <span class="muted small">{[`${site.file}:${site.line}`, ...of].filter(Boolean).join(' · ')}</span>;
}
