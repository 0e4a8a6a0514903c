import type { Fingerprint, Step } from '@stably/contracts';
import { expect, test } from 'vitest';
import { isItsOwnClaim, objectionToHeal, type UnaidedMove } from './unaided';

const css = (arg: string): Step => ({ method: 'locator', arg, stack: [] });
const named = (name: string): Step => ({ method: 'getByRole', arg: 'button', options: { name }, stack: [] });

function button(name: string, id: string, rest: Partial<Fingerprint> = {}): Fingerprint {
  return {
    ...{ tag: 'button', role: 'button', name, label: '', text: name, attributes: { id }, row: '' },
    neighbours: ['Profile', 'Cancel'],
    path: '/html[1]/body[1]/button[1]',
    box: { x: 0, y: 0, width: 60, height: 20 },
    visible: true,
    ...rest,
  };
}

const seen = (element: Fingerprint) => [{ element, count: 1, peers: [button('Cancel', 'cancel')] }];
const says = (text: string) => async (words: string) => words === text;
const elsewhere = { neighbours: ['Billing', 'Cancel'] };
const reworded = (before: string, after: string) => ({
  step: named(before),
  seen: seen(button(before, 'go')),
  now: button(after, 'go'),
});

const MOVE: UnaidedMove = {
  step: css('#save'),
  description: 'Save button',
  seen: seen(button('Save', 'save')),
  now: button('Save', 'store'),
  page: [button('Cancel', 'cancel')],
  ...{ acts: true, checked: false, scoped: false, stillInSource: false, testIdAttribute: 'data-testid' },
  appSays: says(''),
  testsUse: says(''),
};

test.each<[string, Partial<UnaidedMove>, string | undefined]>([
  ['a new id in the same place', {}, undefined],
  [
    'a twin that was left',
    { seen: [], step: css('#draft'), now: button('Save', '') },
    'it may be another element with the same words',
  ],
  ['a new id, known by its description alone', { seen: [] }, undefined],
  [
    'a neighbour that was reworded too',
    { now: button('Save', 'store', { neighbours: ['Profile', 'Back'] }) },
    undefined,
  ],
  ['new words that the description has', reworded('Submit', 'Save'), undefined],
  ['new words that the source has', { ...reworded('Submit', 'Send'), appSays: says('Send') }, undefined],
  ['another page', { now: button('Save', 'store', elsewhere) }, 'the page around it is another one'],
  [
    'an id that the app still has',
    { now: button('Save', 'store', elsewhere), stillInSource: true },
    'the app may have both elements',
  ],
  [
    'an id that another test uses',
    { seen: [], testsUse: says('store') },
    'it may be another element with the same words',
  ],
  [
    'a counterpart',
    { seen: [], step: css('#profile-save'), now: button('Save', 'billing-save') },
    'it may be another element with the same words',
  ],
  [
    'a record, with no fingerprint',
    { seen: [], now: button('Save', 'store', { row: 'Ann' }) },
    'it belongs to a record that may not be the one meant',
  ],
  [
    'a hidden control',
    { step: named('Save'), page: [button('Save', 'save', { visible: false })] },
    'the element may only be hidden',
  ],
  [
    'another figure, where presence is the claim',
    { acts: false, seen: seen(button('3 items', 'count')), now: button('0 items', 'none') },
    'it may show another state',
  ],
  ['another price', reworded('Pay $10', 'Pay $12'), 'a number, currency or unit changed'],
  [
    'another state',
    { ...reworded('Add', 'Save'), appSays: says('Add') },
    'the app still has the old words, for another state',
  ],
  ['another name', reworded('Hi Ann', 'Hi Bob'), 'nothing shows that the new words are meant'],
  [
    'a lost name',
    { ...reworded('Hi Ann', 'Hi'), appSays: says('Hi') },
    'nothing shows that the new words are meant',
  ],
])('objectionToHeal: %s', async (_, change, objection) => {
  expect(await objectionToHeal({ ...MOVE, ...change })).toBe(objection);
});

test.each<[string, Step[], boolean, boolean, boolean]>([
  ['a click by name', [named('Save')], true, false, false],
  ['an assertion by name', [named('Save')], false, true, true],
  ['a click inside a named scope', [named('Ann'), css('svg')], true, false, true],
  ['the presence of a class', [css('.featured')], false, false, true],
  ['the text of a class', [css('.total')], false, true, false],
  ['the presence of an id', [css('#total')], false, false, false],
])('isItsOwnClaim: %s', (_, steps, acts, checked, isClaim) => {
  expect(isItsOwnClaim(steps, { acts, checked })).toBe(isClaim);
});
