// Seeded pages. Each holds one of every part that changes.mjs alters.
const WORDS =
  `account balance order shipping invoice review monthly total pending delivered customer region quarterly
  growth archive settings profile message schedule payment refund warehouse supplier quality project budget
  January Friday Oslo Zürich weekly export the of and with from your every`.split(/\s+/);

export const ICONS = {
  plus: '<path d="M8 3v10M3 8h10"/>',
  cross: '<path d="M4 4l8 8M12 4l-8 8"/>',
  tick: '<path d="M3 8.5l3.5 3.5L13 4.5"/>',
  down: '<path d="M4 6l4 4 4-4"/>',
  up: '<path d="M4 10l4-4 4 4"/>',
  clock: '<circle cx="8" cy="8" r="6"/><path d="M8 5v3h3"/>',
  alert: '<circle cx="8" cy="8" r="6"/><path d="M8 5v4M8 10.5v1"/>',
};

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

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const icon = (name) => `<svg class="icon" viewBox="0 0 16 16">${ICONS[name]}</svg>`;

const LAYOUTS = {
  table: ({ words, number, parts }) =>
    `<h2>${words(2)}</h2><table><tr>${times(4, () => `<th>${words(1)}</th>`)}</tr>
    ${times(4, () => `<tr><td>${words(1)}</td><td>${words(1)}</td><td class="muted">${number()}</td><td align="right">${number()}</td></tr>`)}
    <tr>${times(4, (at) => `<td>${parts[at]}</td>`)}</tr><tr>${times(4, (at) => `<td>${parts[at + 4]}</td>`)}</tr></table>`,
  form: ({ words, parts }) =>
    `<h2>${words(3)}</h2><div class="grid">${times(3, () => `<label>${words(2)}<br><input value="${words(1)}"></label>`)}
    <select><option>${words(1)}</select>${times(8, (at) => `<div>${parts[at]}</div>`)}</div>
    <p><button>${words(1)}</button></p>`,
  prose: ({ words, parts }) =>
    `<h1>${words(2)}</h1><p>${words(6)},<br>${words(6)}.</p><p><i>${words(5)}.</i></p>
    ${times(4, (at) => `<p>${words(2)} ${parts[at]} ${words(1)}.</p>`)}<div class="grid">${times(4, (at) => `<div>${parts[at + 4]}</div>`)}</div>`,
  cards: ({ words, number, parts }) =>
    `<div class="grid">${times(8, (at) => `<div class="card">${at < 4 ? `<div class="muted">${words(1)}</div><h2>${number()}</h2>` : ''}${parts[at]}</div>`)}</div>`,
  svg: ({ words, pick, parts }) =>
    `<h2>${words(2)}</h2><svg width="560" height="150" fill="var(--accent)"><g class="art">
    ${times(6, (at) => `<rect x="${10 + at * 40}" y="${pick([20, 45, 70])}" width="24" height="50" rx="3"/><text x="${10 + at * 40}" y="140" fill="var(--muted)">Q${at}</text>`)}
    <polyline fill="none" stroke="var(--ink)" stroke-width="1.5" points="${times(6, (at) => `${270 + at * 32},${pick([20, 50, 75, 110])} `)}"/>
    <circle cx="505" cy="70" r="36" fill="none" stroke="var(--accent)" stroke-width="12"/></g></svg>
    <div class="grid">${times(8, (at) => `<div>${parts[at]}</div>`)}</div>`,
  canvas: ({ words, pick, parts, theme }) =>
    `<div class="grid">${times(8, (at) => `<div>${parts[at]}</div>`)}</div><canvas width="560" height="160"></canvas><script>{
    const pen = document.querySelector('canvas').getContext('2d');
    const nudge = Number(getComputedStyle(document.body).getPropertyValue('--nudge'));
    pen.translate(nudge, nudge); pen.strokeStyle = pen.fillStyle = '${theme.accent}'; pen.lineWidth = 2;
    ${times(9, (at) => `pen.lineTo(${10 + at * 45}, ${pick([15, 40, 90, 120])});`)} pen.stroke();
    pen.beginPath(); pen.arc(480, 70, 45, 0, 4); pen.fill();
    pen.font = getComputedStyle(document.body).font; pen.fillText('${words(3)}', 10, 148);}</script>`,
  inbox: ({ words, parts }) =>
    `<div style="display:grid;grid-template-columns:150px 1fr;gap:24px"><nav class="card">${times(5, (at) => `<p>${icon(Object.keys(ICONS)[at])} ${words(1)}</p>`)}</nav>
    <div>${times(8, (at) => `<div style="display:flex;justify-content:space-between;padding:5px 0;border-bottom:1px solid var(--line)"><div>${parts[at]}</div><span class="muted">${words(2)}</span></div>`)}</div></div>`,
  receipt: ({ words, number, parts }) =>
    `<div class="card" style="box-shadow:0 2px 8px #0003"><h2 align="center">${words(2)}</h2>
    <ul>${times(3, () => `<li>${words(3)}: ${number()}</li>`)}</ul><hr><div class="grid">${times(8, (at) => `<div>${parts[at]}</div>`)}</div></div>`,
  banner: ({ words, parts }) =>
    `<div style="padding:16px;color:#fff;background:linear-gradient(90deg,#4338ca,#be185d)"><h1>${words(2)}</h1>${words(5)}</div>
    <p class="muted">${words(6)}</p><div class="grid">${times(8, (at) => `<div>${parts[at]}</div>`)}</div>`,
};

const FONTS = ['Liberation Sans', 'DejaVu Sans', 'Inter', 'Liberation Serif', 'Roboto'];
const names = Object.keys(LAYOUTS);

const MORE_FONTS = [...FONTS, 'Open Sans', 'Lato', 'DejaVu Sans Mono'];

/** The held-out set has seeds and three fonts that the judge was not tuned on. */
export const SETS = {
  tuning: { firstSeed: 0, pages: 30, layouts: names.slice(0, 6), fonts: FONTS },
  wider: { firstSeed: 1000, pages: 27, layouts: names, fonts: MORE_FONTS },
  'held-out': {
    firstSeed: 2000,
    pages: 27,
    layouts: names,
    fonts: ['Carlito', 'Cantarell', 'Fira Code', ...MORE_FONTS],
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
    `<span id="label">${words(1)}</span>`,
    `<span id="icon">${icon(page.icon)}</span> ${words(1)}`,
    `<label><input type="checkbox" ${page.checked ? 'checked' : ''}> ${words(1)}</label>`,
    `<div id="box">${words(1)}</div>`,
    `<div id="badge">New</div>`,
  ];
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
    ${page.nativeCheckbox ? '' : STYLED_CHECKBOX} ${page.css} ${noiseCss}</style><main>${LAYOUTS[page.layout]({ words, number, pick, parts, theme })}</main>`;
}
