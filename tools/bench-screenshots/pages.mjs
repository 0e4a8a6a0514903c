// Seeded pages. Each holds one of every part that changes.mjs alters.
import { HELD_OUT_LAYOUTS, icon, LAYOUTS, times } from './layouts.mjs';

const WORDS =
  `account balance order shipping invoice review monthly total pending delivered customer region quarterly
  growth archive settings profile message schedule payment refund warehouse supplier quality project budget
  January Friday Oslo Zürich weekly export the of and with from your every`.split(/\s+/);

const THEMES = [
  {
    paper: '#ffffff',
    panel: '#f3f4f6',
    ink: '#1f2328',
    muted: '#767676',
    line: '#d0d7de',
    accent: '#2563eb',
  },
  {
    paper: '#111827',
    panel: '#1f2937',
    ink: '#e5e7eb',
    muted: '#9ca3af',
    line: '#374151',
    accent: '#60a5fa',
  },
  {
    paper: '#ffffff',
    panel: '#eef6f1',
    ink: '#333333',
    muted: '#999999',
    line: '#e2e2e2',
    accent: '#15803d',
  },
  {
    paper: '#1e1e1e',
    panel: '#2a2a2e',
    ink: '#d4d4d4',
    muted: '#858585',
    line: '#444444',
    accent: '#d9822b',
  },
  {
    paper: '#fdf8f0',
    panel: '#f4ead8',
    ink: '#000000',
    muted: '#6b6255',
    line: '#cbbfa8',
    accent: '#b42318',
  },
];

const STYLED_CHECKBOX = `[type=checkbox]{appearance:none;width:14px;height:14px;vertical-align:-5px;border:1px solid var(--muted);border-radius:3px}
  :checked{background:radial-gradient(var(--accent) 35%,transparent 45%)}`;

/** Returns a function that picks from a list, the same way for the same seed. */
export function picker(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  return (list) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return list[Math.floor((state / 2 ** 32) * list.length)];
  };
}

export const CJK_FONT = 'WenQuanYi Micro Hei';
const ALL_LAYOUTS = { ...HELD_OUT_LAYOUTS, ...LAYOUTS };

/** The judge was tuned on none of the held-out fonts. */
export const SETS = {
  tuning: {
    firstSeed: 2000,
    pages: 27,
    layouts: Object.keys(LAYOUTS),
    fonts:
      `Carlito,Cantarell,Fira Code,Liberation Sans,DejaVu Sans,Inter,Liberation Serif,Roboto,Open Sans,Lato,
      DejaVu Serif,Sora`.split(/,\s*/),
  },
  'held-out': {
    firstSeed: 4000,
    pages: 42,
    layouts: Object.keys(ALL_LAYOUTS),
    fonts: 'B612,Cabin,Charis SIL,Go,Hack,Nimbus Sans,P052,Play,Quicksand'.split(','),
  },
};

/** What a page is made of. A change replaces some of these values. */
export function design({ firstSeed, layouts, fonts }, index) {
  const seed = firstSeed + index;
  const pick = picker(seed);
  const theme = pick(THEMES);
  return {
    seed,
    theme,
    layout: layouts[index % layouts.length],
    font: fonts[index % fonts.length],
    size: pick([12, 13, 14, 14, 15, 16]),
    smallSize: pick([10, 11, 12]),
    ...pick([
      { scaleFactor: 1, scale: 'css' },
      { scaleFactor: 1, scale: 'css' },
      { scaleFactor: 1, scale: 'css' },
      { scaleFactor: 2, scale: 'css' },
      { scaleFactor: 2, scale: 'device' },
    ]),
    small: pick(['-1,305.47', '-3,520.91', '-5,073.26']),
    amount: pick(['$2,350.14', '$7,035.62']),
    icon: pick(['plus', 'down', 'clock']),
    latin: pick(['clean résumé', 'une école', 'record née']),
    cyrillic: pick(['Ваши счета', 'Наши шаги']),
    chinese: pick(['日本未付', '今日未完']),
    drawn: '305',
    nativeCheckbox: index % 2 === 0,
    checked: false,
    css: '',
  };
}

export function html(page, noiseCss = '') {
  const { theme, font, size, smallSize } = page;
  const pick = picker(page.seed + 500);
  const words = (count) => times(count, () => `${pick(WORDS)} `).trim();
  const number = () => times(5, (at) => (at === 2 ? '.' : pick([...'0123456789'])));
  const parts = [
    `<span id="small" class="muted">${page.small}</span>`,
    `<span id="amount">${page.amount}</span>`,
    `<a id="link" href="#">${words(1)}</a>`,
    `<span id="label">${pick(WORDS.filter(({ length }) => length > 3))}</span>`,
    `<span id="icon">${icon(page.icon)}</span> ${words(1)}`,
    `<label><input type="checkbox" ${page.checked ? 'checked' : ''}> ${words(1)}</label>`,
    `<div id="box">${words(1)}</div>`,
    `<div id="badge">New</div>`,
  ];
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="60" height="16"><text y="12" font-size="12"
    font-family="${font}" fill="${theme.muted}">${page.drawn}</text></svg>`;
  const variables = Object.entries(theme).map(([name, colour]) => `--${name}:${colour};`);
  return `<!doctype html><meta charset="utf-8"><style>
    :root{${variables.join('')}} body{margin:0;background:var(--paper);color:var(--ink);font:${size}px/1.45 '${font}'}
    main{padding:16px;width:600px} h1,h2{margin:4px 0 8px} p{margin:8px 0} a{color:var(--accent)} .muted{color:var(--muted)}
    table{width:100%;table-layout:fixed;border-collapse:collapse} th{text-align:left;background:var(--panel)}
    td,th{padding:6px 10px;border-bottom:1px solid var(--line)}
    .grid{display:grid;grid-template-columns:repeat(4,138px);gap:16px;align-items:center}
    .card{padding:10px;border:1px solid var(--line);border-radius:8px;background:var(--panel)}
    .icon{width:16px;height:16px;vertical-align:-3px;fill:none;stroke:currentColor;stroke-width:1.5}
    input:not([type]),select{width:120px;padding:4px 6px;font:inherit;color:inherit;background:var(--paper);border:1px solid var(--line);border-radius:4px}
    button{padding:6px 14px;font:inherit;color:#fff;background:var(--accent);border:0;border-radius:6px}
    #small{font-size:${smallSize}px} #box{width:96px;padding:4px 8px;border:1px solid var(--line)}
    #badge{width:56px;text-align:center;border-radius:12px;color:#fff;background:var(--accent)}
    ${page.nativeCheckbox ? '' : STYLED_CHECKBOX} ${page.css} ${noiseCss}</style><main>
    <header class="grid" style="font-size:${smallSize + 2}px"><div>${page.latin}</div><div style="font-family:'${font}','DejaVu Sans'">${page.cyrillic}</div>
    <div style="font-family:'${CJK_FONT}'">${page.chinese}</div>
    <img width="60" height="16" src="data:image/svg+xml,${encodeURIComponent(picture)}"></header>${ALL_LAYOUTS[page.layout]({ words, number, pick, parts, theme })}</main>`;
}
