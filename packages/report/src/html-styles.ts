import { CATEGORIES } from '@stably/contracts';

/** The colours follow the system. Set `color-scheme` on the root to choose. */
const BASE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f5f6f8, #0e1116);
  --surface: light-dark(#ffffff, #171b22);
  --sunken: light-dark(#f6f7f9, #11151b);
  --border: light-dark(#dcdfe5, #2d343f);
  --text: light-dark(#1a1f29, #e6e9ee);
  --muted: light-dark(#596273, #9ba5b4);
  --accent: light-dark(#2457d6, #84a9ff);
  --good: light-dark(#136c36, #62d28c);
  --good-soft: light-dark(#e6f7ec, #13291d);
  --good-strong: light-dark(#a9e8bf, #1f5836);
  --bad: light-dark(#b9232b, #ff9191);
  --bad-soft: light-dark(#fdeeee, #321a1d);
  --bad-strong: light-dark(#f9bfc0, #72292e);
  --warn: light-dark(#835400, #ecbd5c);
  --warn-soft: light-dark(#fdf4de, #2c2413);
  --violet: light-dark(#7440cc, #bb9cf7);
  --radius: 10px;
  --sans: system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, monospace;
}
*, ::before { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 14px/1.45 var(--sans); }
a { color: var(--accent); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
.page { max-width: 1280px; margin: 0 auto; padding: 20px clamp(10px, 3vw, 28px) 48px; }
.button {
  display: inline-block; padding: 3px 10px; border: 1px solid var(--border); border-radius: 6px;
  background: var(--surface); color: var(--text); font: inherit; font-weight: 600; text-decoration: none; cursor: pointer;
}
.button:hover { border-color: var(--accent); }
.status { padding: 1px 9px; border-radius: 99px; background: var(--warn-soft); color: var(--warn); font-weight: 600; text-transform: capitalize; }
.status.fixed { background: var(--good-soft); color: var(--good); }
.status.flagged { background: var(--bad-soft); color: var(--bad); }
`;

const SUMMARY = `
.report { display: flex; flex-direction: column; gap: 14px; overflow-wrap: anywhere; }
.report :is(h1, h2, h3, p, ul, pre, figure) { margin: 0; }
.report :is(code, pre) { font: 12px/1.5 var(--mono); }
.report code { padding: 1px 5px; border-radius: 4px; background: color-mix(in srgb, var(--muted) 14%, transparent); }
.report .actual_bug { --category: var(--bad); }
.report .test_outdated { --category: var(--accent); }
.report .ui_change { --category: var(--violet); }
.report .unstable { --category: var(--warn); }
.report :is(.miscellaneous, .all) { --category: var(--muted); }
.report .summary { display: grid; gap: 6px; }
.report h1 { font-size: 24px; line-height: 1.2; letter-spacing: -0.01em; }
.report .tags { display: flex; flex-wrap: wrap; align-items: center; gap: 2px 14px; color: var(--muted); font-size: 13px; }
.report .tags b { color: var(--text); }
.report .counts { display: flex; flex-wrap: wrap; gap: 8px; margin-top: 6px; }
.report .counts label { position: relative; padding: 4px 12px; border: 1px solid var(--border); border-radius: 8px; background: var(--surface); cursor: pointer; }
.report .counts b { margin-right: 2px; color: var(--category); font-size: 16px; }
.report .counts input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: inherit; }
.report .counts label:has(:checked) { border-color: var(--text); box-shadow: inset 0 0 0 1px var(--text); }
.report .counts label:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: 2px; }
.report .counts label:has(:disabled) { --category: var(--muted); background: none; color: var(--muted); cursor: default; }
.report .note { color: var(--muted); }
.report .empty { padding: 56px 20px; border: 1px solid var(--border); border-radius: var(--radius); background: var(--surface); color: var(--muted); text-align: center; }
.report .empty::before { content: '✓' / ''; display: block; color: var(--good); font-size: 40px; }
${Object.keys(CATEGORIES)
  .map((name) => `.report > .summary:has([value=${name}]:checked) ~ .issue:not(.${name})`)
  .join(',\n')} { display: none; }
`;

const ISSUE = `
.report .issue {
  display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; padding: 14px 18px;
  border: 1px solid var(--border); border-radius: var(--radius); background: var(--surface);
}
.report .issue.brief { padding-block: 8px; content-visibility: auto; contain-intrinsic-size: auto 48px; }
.report .issue > header { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 4px 0; }
.report .issue > header > :is(p, h2) { grid-column: 1; }
.report .actions { grid-area: 1 / 2 / 3; display: flex; flex-wrap: wrap; align-items: start; gap: 6px; }
.report .category { color: var(--category); font-weight: 600; }
.report h2 { font-size: 17px; line-height: 1.3; }
.report .brief h2 { font-size: 14px; }
.report h3 { margin-bottom: 5px; color: var(--muted); font-size: 11px; letter-spacing: 0.06em; text-transform: uppercase; }
.report .columns { display: grid; gap: 12px 16px; grid-template-columns: repeat(auto-fit, minmax(min(100%, 360px), 1fr)); }
.report .facts { display: grid; gap: 4px; padding-left: 18px; }
.report .facts li::marker { color: var(--muted); }
.report pre { padding: 8px 10px; border-radius: 6px; background: var(--sunken); white-space: pre-wrap; }
.report .place { color: var(--muted); font-size: 12px; font-weight: 400; }
.report .outcome { display: grid; grid-template-columns: auto minmax(0, 1fr); align-items: baseline; gap: 6px 14px; padding: 9px 12px; border-radius: 8px; background: var(--warn-soft); }
.report .outcome h3 { margin: 0; color: var(--warn); }
.report .outcome p { grid-column: 2; }
.report .outcome.fixed { background: var(--good-soft); h3 { color: var(--good); } }
.report .outcome.flagged { background: var(--bad-soft); h3 { color: var(--bad); } }
.report .trace { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 10px; }
.report .command { user-select: all; }
.report footer { display: flex; flex-wrap: wrap; gap: 6px 24px; font-size: 13px; }
.report footer:not(:has(*)) { display: none; }
.report footer :is([open], .model) { flex-basis: 100%; }
.report footer .facts { margin-top: 6px; }
.report .model { color: var(--muted); }
.report summary { width: fit-content; border-radius: 4px; font-weight: 600; cursor: pointer; }
@media (max-width: 640px) {
  .report .issue { padding: 12px; }
  .report .actions { grid-area: 3 / 1; }
  .report .outcome p { grid-column: 1 / -1; }
}
`;

const DIFF = `
.report .diff { overflow: hidden; border: 1px solid var(--border); border-radius: 8px; font: 12px/1.55 var(--mono); tab-size: 2; }
.report .diff + .diff { margin-top: 8px; }
.report .diff .file { padding: 4px 10px; border-bottom: 1px solid var(--border); background: var(--sunken); color: var(--muted); }
.report .diff .line + .file { border-top: 1px solid var(--border); }
.report .diff .gap { margin: 4px 0; border-top: 1px dashed var(--border); }
.report .line { display: grid; grid-template-columns: 7ch minmax(0, 1fr); padding-right: 8px; color: var(--muted); }
.report .line > * { text-decoration: none; white-space: pre-wrap; }
.report .line i { color: var(--muted); font-style: normal; text-align: right; white-space: pre; user-select: none; }
.report .line i::after { content: '   '; }
.report .line.removed { background: var(--bad-soft); color: var(--text); i::after { content: ' − '; color: var(--bad); } }
.report .line.added { background: var(--good-soft); color: var(--text); i::after { content: ' + '; color: var(--good); } }
.report mark { border-radius: 3px; background: var(--good-strong); color: inherit; font-weight: 600; }
.report del mark { background: var(--bad-strong); }
`;

/** A picture is of the app, which keeps its colours in either scheme, and so do the marks on it. */
const PICTURES = `
.report .columns:has(> figure:only-child) { grid-template-columns: repeat(auto-fill, minmax(min(100%, 480px), 1fr)); }
.report figcaption { margin-bottom: 5px; color: var(--muted); font-size: 12px; }
.report figcaption b { margin-right: 4px; font-size: 11px; letter-spacing: 0.06em; text-transform: uppercase; }
.report .failing b { color: var(--bad); }
.report .repaired b { color: var(--good); }
.report figure :is(svg, img) { display: block; max-width: 100%; border: 1px solid var(--border); border-radius: 8px; background: var(--sunken); }
.report figure svg { width: 100%; max-height: 80vh; }
.report figure .close-up { max-height: 220px; }
.report figure summary { margin: 4px 0; color: var(--muted); font-size: 12px; font-weight: 400; }
rect:is(.halo, .mark) { fill: none; vector-effect: non-scaling-stroke; }
rect.halo { stroke: #fff; stroke-width: 6; }
rect.mark { stroke: #e0242f; stroke-width: 3; }
rect.mark.missing { stroke-dasharray: 7 4; }
g[id$=repaired] rect.mark { stroke: #12934a; }
`;

export const REPORT_STYLES = BASE + SUMMARY + ISSUE + DIFF + PICTURES;
