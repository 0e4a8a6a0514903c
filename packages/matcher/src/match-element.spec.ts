import { expect, it } from 'vitest';
import { matchElement } from './match-element';
import { roleOf } from './roles';

function element(path, text, { x = 100, y = 100, width = 80, near = 'Your order total', ...rest } = {}) {
  const tag = /(\w+)\[\d+\]$/.exec(path)[1];
  const role = roleOf({ tag, attributes: rest.attributes ?? {} }) ?? '';
  return {
    tag,
    role,
    name: /button|link|heading/.test(role) ? text : '',
    label: '',
    text,
    attributes: {},
    neighbours: near.split(' '),
    row: '',
    path: `/html[1]/body[1]/${path}`,
    box: { x, y, width, height: 30 },
    visible: true,
    ...rest,
  };
}

const payAs = (path, rest) => element(path, 'Pay', rest);
const pay = payAs('main[1]/button[1]', { attributes: { id: 'pay', class: 'btn', 'data-testid': 'pay' } });
const cancel = (n) => element(`main[1]/button[${n}]`, 'Cancel', { x: n * 100, attributes: { class: 'btn' } });
const remove = (n, item) =>
  element(`table[1]/tr[${n}]/button[1]`, 'Delete', { y: n * 40, row: `${item} Delete`, near: item });
const field = (n, label, attributes = {}) =>
  element(`form[1]/input[${n}]`, '', { y: n * 40, name: label, label, attributes });
const star = (n) => element(`div[1]/button[${n}]`, '★', { x: n * 30 });
const total = (text) => element('p[1]/span[1]', text);
const counted = (text) => element('main[1]/button[1]', text, { attributes: { id: 'action-1' } });

it.each([
  ['its marks are dropped', pay, [cancel(2), payAs('main[1]/button[1]')], [cancel(2)], 1],
  ['a button becomes a link', pay, [payAs('main[1]/a[1]'), cancel(2)], [cancel(2)], 0],
  ['it swaps places', pay, [cancel(1), payAs('main[1]/button[2]', { x: 200 })], [cancel(2)], 1],
  [
    'it gains a wrapper and a child',
    pay,
    ['div[1]', 'div[1]/button[1]', 'div[1]/button[1]/span[1]'].map((path) => payAs(`main[1]/${path}`)),
    [],
    1,
  ],
  ['it is reworded under its test id', pay, [{ ...pay, name: 'Pay now', text: 'Pay now' }], [], 0],
  ['rows are sorted', remove(1, 'Tea'), [remove(1, 'Milk'), remove(2, 'Tea')], [remove(2, 'Milk')], 1],
  [
    'a field is renamed',
    field(1, 'Prénom', { id: 'first' }),
    [element('form[1]/label[1]', 'Prénom', { y: 40 }), field(1, 'Prénom', { id: ':r1:' }), field(2, 'Nom')],
    [field(2, 'Nom')],
    1,
  ],
  ['a figure changes', total('$12.00'), [total('$15.00')], [], 0],
])('finds the element when %s', (_, old, candidates, peers, index) => {
  expect(matchElement(old, candidates, peers)).toMatchObject({ accepted: true, best: { index } });
});

const GONE = 'Everything like it on the page is another element';
const UNLIKE = 'The closest element has too little in common with it';

it.each([
  ['an empty page', pay, [], [], GONE],
  ['the neighbour that took its place', pay, [cancel(1)], [cancel(2)], GONE],
  ['a stranger that took its place', pay, [cancel(1)], [], UNLIKE],
  ['the heir of a counted id', counted('Archive'), [counted('Delete')], [], UNLIKE],
  ['the next row', remove(1, 'Tea'), [remove(1, 'Milk')], [remove(2, 'Milk')], GONE],
  ['a row that was never seen', remove(1, 'Order 17'), [remove(1, 'Order 31')], [], GONE],
  ['a row with a longer name', remove(1, 'Tea'), [remove(1, 'Green Tea')], [remove(2, 'Green Tea')], GONE],
  ['the next field', field(1, 'First name'), [field(1, 'Last name')], [field(2, 'Last name')], GONE],
  ['a copy elsewhere', pay, [payAs('footer[1]/button[1]', { y: 2000, near: 'Terms Privacy' })], [], UNLIKE],
  [
    'a heading with its words',
    pay,
    [payAs('main[1]/h1[1]')],
    [],
    'The closest element is another kind of element',
  ],
  ['a hidden one', pay, [{ ...pay, visible: false }], [], 'The closest element is hidden'],
  [
    'one of two copies',
    pay,
    [payAs('div[1]/button[1]', { x: 60 }), payAs('div[2]/button[1]', { x: 140 })],
    [],
    'The closest element is no likelier than another',
  ],
  [
    'one of several that are alike',
    star(1),
    [star(1)],
    [star(2)],
    'The closest element differs from its look-alikes only by its place',
  ],
])('does not accept %s', (_, old, candidates, peers, reason) => {
  expect(matchElement(old, candidates, peers)).toMatchObject({ accepted: false, reason });
});
