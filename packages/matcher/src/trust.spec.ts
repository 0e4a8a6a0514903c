import { HOLE } from '@stably/contracts';
import { expect, it } from 'vitest';
import { written } from './samples';
import { doubtAbout, evidenceOf, removalEvidence } from './trust';

const RENAME = {
  file: 'app.tsx',
  line: 1,
  slot: 'text',
  before: 'A',
  after: 'B',
  beforeElsewhere: true,
  afterElsewhere: true,
};
const RIVALS = 'the app uses both the old and the new one elsewhere';
const marked = (attributes) => ({ element: written('B', { attributes }) });
const retagged = (text) => ({ slot: 'tag', element: written(text, { tag: 'h2' }) });

it.each([
  [{ afterElsewhere: false }, [], [], undefined],
  [{ beforeElsewhere: false }, [], [], undefined],
  [marked({ id: 'b' }), [], [{ id: 'b' }], undefined],
  [retagged(`Hello ${HOLE}`), [], [{ '#text': ' Hello\n Ann' }], undefined],
  [{ afterElsewhere: false }, [written('A')], [], 'an element like it was removed from the same file'],
  [marked({ id: 'b' }), [], [{ id: 'c' }], 'the element on the page is another one'],
  [{}, [], [{}], RIVALS],
  [{ beforeElsewhere: false }, [written('A', { file: 'other.tsx' })], [{}], RIVALS],
  [marked({ type: 'submit' }), [], [{ type: 'submit' }], RIVALS],
  [retagged('Hello'), [], [{ '#text': 'Cart' }], RIVALS],
  [retagged(''), [], [{ '#text': 'Cart' }], RIVALS],
])('weighs %j, with %j removed and %j on the page', (rename, removed, around, expected) => {
  expect(doubtAbout({ ...RENAME, ...rename }, removed, around)).toBe(expected);
});

it.each([
  [
    evidenceOf({ ...RENAME, before: `Hi, ${HOLE}`, after: `Hello ${HOLE}!` }),
    'The text "Hi" became "Hello {…}!"',
  ],
  [evidenceOf({ ...RENAME, slot: 'id' }), 'The id "A" became "B"'],
  [removalEvidence(written('Pay')), 'The <button> "Pay" that the test uses was removed'],
  [removalEvidence(written('')), 'The <button> that the test uses was removed'],
  [removalEvidence(written('x'.repeat(61))), 'The <button> that the test uses was removed'],
])('words evidence (%#)', (evidence, summary) => {
  const kind = summary.endsWith('removed') ? 'removal' : 'diff';
  expect(evidence).toEqual({ kind, summary, file: 'app.tsx', line: 1 });
});
