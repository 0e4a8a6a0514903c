import { HOLE } from '@stably/contracts';
import { expect, it } from 'vitest';
import { namedBy, sightingKey, sourceOfElement, wordingOf } from './own-words';
import { live, step, written } from './samples';

it.each([
  [step('getByRole', 'button', { name: 'Sign-up by PayPal' }), 'Sign-up by PayPal'],
  [step('getByTestId', 'deleteNote-button'), 'delete Note button'],
  [step('getByText', { regex: '^\\bdelete\\s+it\\?$', flags: 'i' }), 'delete it?'],
  [step('locator', 'button.save', { hasNotText: 'Delete' }), 'save'],
  [step('locator', 'tr:has-text("Pay rent") .edit'), 'edit'],
  [step('locator', '#remove > svg'), 'remove'],
])('reads the words of %j', (given, expected) => {
  expect(wordingOf([given])).toBe(expected);
});

it('keys a locator without its description', () => {
  expect(sightingKey([step('locator', '#a'), step('describe', 'A')])).toBe("locator('#a')");
});

const SAVE = step('getByRole', 'button', { name: 'save' });
const link = (given = {}) => live('Save', { role: 'link', ...given });

it.each([
  [[SAVE], link(), true],
  [[step('locator', '#a'), step('describe', 'the "Save" button')], live('Save'), true],
  [
    [step('getByLabel', 'E-mail')],
    live('', { role: 'textbox', attributes: { placeholder: 'E-mail' } }),
    true,
  ],
  [[SAVE], live('Save all'), false],
  [[SAVE], live('Save', { role: 'heading' }), false],
  [[SAVE], link({ visible: false }), false],
  [[SAVE], link({ path: '/html[1]/body[1]/nav[1]/a[1]' }), false],
  [[step('locator', '#save')], live('Save'), false],
  [[step('locator', '.a', { hasNotText: 'Save' })], live('Save'), false],
])('knows whether %j names an element (%#)', (steps, element, expected) => {
  expect(namedBy(steps, [element])).toEqual(expected ? [element] : []);
});

it.each([
  [written('Remove Fern'), undefined, true],
  [written(`Remove ${HOLE}`), undefined, true],
  [written('', { tag: 'Action', attributes: { label: 'Remove Fern' } }), undefined, true],
  [written(HOLE, { attributes: { id: 'a' } }), undefined, true],
  [written('Remove Fern', { tag: 'p' }), 'within', true],
  [written('Remove Fern', { tag: 'p' }), undefined, false],
  [written('Remove Fern', { attributes: { id: 'b' } }), undefined, false],
  [written(HOLE), undefined, false],
  [written('Remove'), 'within', false],
])('knows whether %j draws an element (%s)', (source, reach, expected) => {
  const element = live('Remove Fern', { attributes: { id: 'a' } });
  expect(sourceOfElement(element, [source], reach)).toBe(expected ? source : undefined);
});
