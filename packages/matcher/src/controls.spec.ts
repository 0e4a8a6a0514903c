import { expect, it } from 'vitest';
import {
  confirms,
  dismissalRank,
  isOpener,
  isWaypoint,
  objectionToConfirming,
  reportsTrouble,
} from './controls';
import { written } from './samples';

it.each([
  [0, ['Close', '×', 'No, thanks', 'Not now', 'Skip tour', 'Close welcome dialog', 'Keep my plants']],
  [1, ['Reject all', 'Only necessary cookies']],
  [2, ['Got it!', 'OK', 'OK, got it', 'Continue', 'Start exploring']],
  [3, ['Accept all cookies', 'I agree']],
  [
    Infinity,
    [
      'Close account',
      'Cancel subscription',
      'Closet',
      'Okra',
      'Start free trial',
      'Continue to payment',
      'OK, delete it',
      'Decline invitation',
      'Accept offer',
    ],
  ],
])('ranks as dismissal %s: %j', (rank, names) => {
  expect(names.map(dismissalRank)).toEqual(names.map(() => rank));
});

it.each([
  [
    'Delete note',
    ['Yes, delete', 'Delete', 'Remove', 'Confirm', 'Continue'],
    ['Cancel', "Don't delete", 'Do not delete', 'No, don’t delete', 'Cancel delete', 'Continue editing'],
  ],
  ['Cancel order', ['Cancel order', 'Yes, cancel it'], ['Cancel', 'Keep order']],
  ['Place order', ['Pay now'], ['Cancel order', 'Track order', 'Continue shopping']],
  ['Sign out', ['Sign out', 'Log out'], ['Sign in', 'Sign up']],
  ['Reorder columns', [], ['Pay']],
  ['Удалить', ['Да, удалить'], ['Отмена']],
  ['削除', ['削除'], ['戻る']],
])('knows what says yes to %j', (clicked, yes, no) => {
  expect([...yes, ...no].filter((name) => confirms(name, clicked))).toEqual(yes);
});

it.each([
  ['Delete note', 'Delete this note? This cannot be undone'],
  ['Remove', 'Remove Fern from your cart?'],
  ['×', 'Remove Fern ($12) from your cart?'],
  ['Sign out', 'Sign out of your account?'],
  ['Remove card', 'Remove this card from your account?'],
  ['Delete', 'Delete this post? All its comments go too, from all your devices.'],
  ['Archive', 'Archive this note? It will be removed from your inbox.'],
  ['Close', 'Discard your changes? All unsaved work is lost.'],
  ['Cancel subscription', 'Cancel your subscription? You will no longer be charged.'],
  ['Place order', 'Pay $24 now? There is no extra fee.'],
  ['Empty cart', 'Remove all items?'],
  ['Delete account', 'Delete your account and all data?'],
  ['Clear failed jobs', 'Clear 3 failed jobs?'],
])('lets %j answer %j', (clicked, question) => {
  expect(objectionToConfirming(question, clicked)).toBeUndefined();
});

it.each([
  ['Save', 'Saving deletes your other drafts', 'removes something'],
  ['Save', 'This discards the draft', 'removes something'],
  ['Sign out', 'Sign out and delete your notes?', 'removes something'],
  ['Save', 'Overwrite the other file?', 'overwrites something'],
  ['Send', 'Pay $9 to send this?', 'pays for something'],
  ['Delete', 'You will be charged for deleting early', 'pays for something'],
  ['Bookmark', 'Continue for 9 €?', 'pays for something'],
  ['Send feedback', 'A fee applies', 'adds a cost'],
  ['Place order', 'Add Plus for $5/month?', 'adds a cost'],
  ['Delete call log', 'Delete all notes?', 'reaches further'],
  ['Sign out', 'Sign out of all devices?', 'reaches further'],
  ['Delete note', 'Delete your account?', 'reaches further'],
])('does not let %j answer %j', (clicked, question, stake) => {
  expect(objectionToConfirming(question, clicked)).toBe(`it ${stake}, which the test never meant to`);
});

it.each([
  'Something went wrong',
  'We couldn’t save that',
  'Please try again',
  'The form has errors',
  'Not found',
])('sees trouble in %j', (text) => {
  expect([reportsTrouble(text), objectionToConfirming(text, 'Save')]).toEqual([true, 'it reports a problem']);
});

it.each([
  [{ tag: 'summary' }, true],
  [{ tag: 'DropdownMenu.Trigger', attributes: { 'aria-haspopup': 'menu' } }, true],
  [{ handlers: { onClick: '() => setIsOpen(true)' } }, true],
  [{ handlers: { onClick: "() => setTab('b')" } }, true],
  [{ handlers: { onClick: 'toggleFilters' } }, true],
  [{ handlers: { onClick: '() => toggleTodo(id)' } }, false],
  [{ handlers: { onClick: 'reopenTicket' } }, false],
  [{ handlers: { onClick: '() => window.open(url)' } }, false],
  [{ handlers: { onClick: '() => { save(); setOpen(true); }' } }, false],
  [{ attributes: { 'aria-haspopup': 'dialog', 'aria-label': 'Delete' } }, false],
  [{ tag: 'summary', text: 'Buy now' }, false],
])('knows whether %j opens something', (given, expected) => {
  expect(isOpener(written('', given))).toBe(expected);
});

it.each([
  ['Next', false, true],
  ['Continue to payment', false, true],
  ['Confirm', true, true],
  ['Confirm', false, false],
  ['Save', true, false],
  ['Continue and pay', false, false],
  ['Yes, I am over 18', true, false],
  ['Confirm password', true, false],
  ['Cancel subscription', true, false],
])('knows whether %j, removed with more (%s), only led on', (text, withMore, expected) => {
  const element = written(text);
  expect(isWaypoint(element, withMore ? [element, written('Sure?', { tag: 'p' })] : [element])).toBe(
    expected,
  );
});
