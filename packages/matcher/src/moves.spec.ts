import { expect, it } from 'vitest';
import { isPureStructure, literalsOf, objectionToMove } from './moves';
import { live, step, written } from './samples';

const NO_CHANGES = { renames: [], changed: [], removed: [], added: [], hunks: [] };
const having = (attributes) => ({ now: live('Save', { attributes }) });
const losing = (name) => ({
  inSource: ['row'],
  changes: {
    ...NO_CHANGES,
    changed: [{ before: written('', { attributes: { class: name } }), after: written('') }],
  },
});

it.each([
  ['form > button', {}, undefined],
  ['#save', {}, undefined],
  ['#save', { now: live('Save', { tag: 'a', role: 'link' }), acts: true }, undefined],
  ['#save', { now: live('Store'), acts: true, liveOnly: true }, undefined],
  ['.row', losing('wide row'), undefined],
  ['div > [href$="/cart"]', having({ href: '/en/cart' }), undefined],
  ['input:checked', {}, 'the locator also asks for a state'],
  ['role=button[pressed=true]', {}, 'the locator also asks for a state'],
  ['#save', { now: live('Save', { visible: false }) }, 'it is hidden'],
  ['#save', { restructured: false }, "the app's markup did not change"],
  [
    '#save',
    { changes: { ...NO_CHANGES, removed: [written('Save', { attributes: { id: 'save' } })] } },
    "the app's diff removed the one that the test uses",
  ],
  ['#save', { now: live('Save', { role: 'heading' }), acts: true }, 'it is another kind of control'],
  ['.is-active', {}, 'it is not marked "is-active"'],
  ['.todoCompleted', {}, 'it is not marked "todoCompleted"'],
  ['.paid', {}, 'it is not marked "paid"'],
  ['.item.starred', having({ class: 'item' }), 'it is not marked "starred"'],
  ['[href$="/cart"]', having({ href: '/cart-old' }), 'its href is not "/cart"'],
  ['[href^="/cart"]', having({ href: '/old/cart' }), 'its href is not "/cart"'],
  ['#row-1', having({ id: 'row-2' }), 'its id differs: a number changed'],
  ['.row', losing('arrow'), 'the app still gives "row" to something, and not to this element'],
  ['text=Total 12', { now: live('Total 13') }, 'it does not say "Total 12"'],
  ['#save', { now: live('Share') }, 'it says "Share" where it said "Save"'],
  [
    '#save',
    { now: live('Save and pay'), acts: true },
    'it pays for something, which the test never meant to',
  ],
])('judges a move of %s with %j', (selector, given, expected) => {
  const move = {
    ...{ step: step('locator', selector), was: live('Save'), now: live('Save'), ancestors: [], acts: false },
    ...{ checked: false, inSource: [], liveOnly: false, restructured: true, changes: NO_CHANGES },
  };
  expect(objectionToMove({ ...move, testIdAttribute: 'data-testid', ...given })).toBe(expected);
});

it.each([
  [step('locator', 'div.wrapper'), true],
  [step('getByTestId', 'sidebar'), true],
  [step('getByTestId', 'in-use'), false],
  [step('getByTestId', 'doneList'), false],
  [step('getByTestId', 'row-2'), false],
  [step('locator', '.card--featured'), false],
  [step('locator', 'li', { hasText: 'Fern' }), false],
  [step('getByRole', 'tab', { selected: true }), false],
  [step('first'), false],
])('knows whether %j is mere structure', (given, expected) => {
  expect(isPureStructure(given, ['in-use'])).toBe(expected);
});

it('lists the identifiers and words of a locator', () => {
  const steps = [
    step('locator', 'ul#a .b[type=c]'),
    step('getByText', 'D'),
    step('getByText', { regex: 'e', flags: '' }),
  ];
  expect(literalsOf(steps)).toEqual(['a', 'b', 'D']);
});
