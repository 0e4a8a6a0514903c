// The markup of pages. Each layout places all eight `parts`.
export const ICONS = {
  plus: '<path d="M8 3v10M3 8h10"/>',
  cross: '<path d="M4 4l8 8M12 4l-8 8"/>',
  tick: '<path d="M3 8.5l3.5 3.5L13 4.5"/>',
  down: '<path d="M4 6l4 4 4-4"/>',
  up: '<path d="M4 10l4-4 4 4"/>',
  clock: '<circle cx="8" cy="8" r="6"/><path d="M8 5v3h3"/>',
  alert: '<circle cx="8" cy="8" r="6"/><path d="M8 5v4M8 10.5v1"/>',
};

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
export const icon = (name) => `<svg class="icon" viewBox="0 0 16 16">${ICONS[name]}</svg>`;

const gridOf = (parts) => `<div class="grid">${parts.map((part) => `<div>${part}</div>`).join('')}</div>`;

export const LAYOUTS = {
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
    ${gridOf(parts)}`,
  canvas: ({ words, pick, parts, theme }) =>
    `${gridOf(parts)}<canvas width="560" height="160"></canvas><script>{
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
    <ul>${times(3, () => `<li>${words(3)}: ${number()}</li>`)}</ul><hr>${gridOf(parts)}</div>`,
  banner: ({ words, parts }) =>
    `<div style="padding:16px;color:#fff;background:linear-gradient(90deg,#4338ca,#be185d)"><h1>${words(2)}</h1>${words(5)}</div>
    <p class="muted">${words(6)}</p>${gridOf(parts)}`,
};

/** Layouts that nothing was tuned on. */
export const HELD_OUT_LAYOUTS = {
  calendar: ({ words, parts }) =>
    `<h2>${words(1)} 2031</h2><div style="display:grid;grid-template-columns:repeat(7,80px);gap:1px;width:566px;background:var(--line)">
    ${times(21, (at) => `<div style="padding:6px;background:var(--${at === 9 ? 'panel' : 'paper'})">${at + 1}</div>`)}</div><br>${gridOf(parts)}`,
  chat: ({ words, parts }) =>
    `${times(
      4,
      (
        at,
      ) => `<div style="display:flex;gap:8px;margin:6px 0"><div style="width:28px;height:28px;border-radius:50%;background:var(--accent)"></div>
    <div style="width:420px;padding:5px 12px;border-radius:14px;background:var(--panel)">${words(2 + (at % 3))}</div></div>`,
    )}${gridOf(parts)}`,
  listing: ({ words, number, parts }) =>
    `<pre class="card" style="font:inherit">${times(5, (at) => `<span class="muted">${at + 1}</span>  <b>let</b> ${words(1)} = <span style="color:var(--accent)">[${number()}]</span>;\n`)}</pre>${gridOf(parts)}`,
  settings: ({ words, pick, parts }) =>
    `${times(
      3,
      () => `<div style="display:grid;grid-template-columns:260px 60px 200px;align-items:center;padding:7px 0">${words(2)}
    <div style="width:34px;padding:2px;border-radius:10px;background:var(--line)"><div style="width:14px;height:14px;margin-left:${pick([0, 20])}px;border-radius:50%;background:var(--ink)"></div></div>
    <div style="height:6px;border-radius:3px;background:linear-gradient(90deg,var(--accent) ${pick([20, 55, 80])}%,var(--panel) 0)"></div></div>`,
    )}<hr>${gridOf(parts)}`,
  dialog: ({ words, parts }) =>
    `<div style="padding:12px 0;border-radius:10px;box-shadow:0 6px 24px #0005"><h2 style="margin-left:16px">${words(2)}?</h2>
    <p style="margin-left:16px">${words(5)}.</p><p style="margin-left:16px"><button>${words(1)}</button></p></div><br>${gridOf(parts)}`,
};
