// Real changes. Each takes a page's design and returns the values to replace.
const text = (part, from, to) => (page) => ({ [part]: page[part].replace(from, to) });
const style = (css) => () => ({ css });
const tint = (target, property, from, towards, percent) =>
  style(`${target}{${property}:color-mix(in srgb,var(--${from}),${towards} ${percent}%)!important}`);
const move = (target, x, y) => style(`${target}{position:relative;left:${x}px;top:${y}px}`);
const SWAPPED = { plus: 'cross', down: 'up', clock: 'alert' };

export const CHANGES = {
  'digit: small 3 to 8': text('small', '3', '8'),
  'digit: small 5 to 6': text('small', '5', '6'),
  'digit: small 0 to 8': text('small', '0', '8'),
  'digit: small 0 to 9': text('small', '0', '9'),
  'digit: 3 to 8': text('amount', '3', '8'),
  'digit: 5 to 6': text('amount', '5', '6'),
  'digit: 0 to 8': text('amount', '0', '8'),
  'digit: in an image': text('drawn', '0', '8'),
  'letter: c to e': text('latin', 'c', 'e'),
  'letter: n to h': text('latin', /n|d/, 'h'),
  'letter: lost accent': text('latin', 'é', 'e'),
  'letter: Cyrillic': text('cyrillic', 'ш', 'щ'),
  'letter: Chinese': text('chinese', '日', '目'),
  'punctuation: lost point': text('small', '.', ''),
  'punctuation: blank point': text('small', '.', '<span style="opacity:0">.</span>'),
  'punctuation: lost comma': text('small', ',', ''),
  'punctuation: comma to point': text('amount', ',', '.'),
  'punctuation: lost minus': text('small', '-', ''),
  'punctuation: blank minus': text('small', '-', '<span style="opacity:0">-</span>'),
  'colour: small text, hue': tint('#small', 'color', 'muted', 'red', 15),
  'colour: small text, fainter': tint('#small', 'color', 'muted', 'var(--paper)', 20),
  'colour: text, fainter': tint('#label', 'color', 'ink', 'var(--paper)', 15),
  'colour: link': tint('#link', 'color', 'accent', 'magenta', 15),
  'colour: fill': tint('#badge', 'background', 'accent', 'black', 4),
  'colour: border': tint('#box', 'border-color', 'line', 'var(--ink)', 15),
  'colour: page': tint('body', 'background', 'paper', 'gray', 3),
  'weight: bold': style('#label{font-weight:700}'),
  'weight: small bold': style('#small{font-weight:700}'),
  'icon: missing': style('#icon{visibility:hidden}'),
  'icon: swapped': (page) => ({ icon: SWAPPED[page.icon] }),
  'icon: smaller': style('#icon .icon{width:12px;height:12px;margin:2px}'),
  'icon: turned': style('#icon .icon{transform:rotate(30deg)}'),
  'size: wider block': style('#box{width:99px}'),
  'size: spaced letters': style('#label{letter-spacing:1px}'),
  'line: lost underline': style('#link{text-decoration:none}'),
  'line: lost border': style('#box{border-color:transparent}'),
  'line: thicker border': style('#box{border-width:2px;padding:3px 7px}'),
  'control: checked box': () => ({ checked: true }),
  'move: block 2 px down': move('#box', 0, 2),
  'move: block 2 px up': move('#badge', 0, -2),
  'move: block 2 px left': move('#box', -2, 0),
  'move: block 3 px right': move('#badge', 3, 0),
  'move: text 4 px right': move('#label', 4, 0),
};
