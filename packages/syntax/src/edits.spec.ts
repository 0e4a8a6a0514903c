import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyEdits, collide, offsetAfter, offsetBefore } from './edits';

const edit = (start, end, text, file = 'a.ts') => ({ file, start, end, text });
const text = fc.string({ unit: fc.constantFrom('a', 'é', '😀', '\r\n', '\uFEFF') });

/** A text, edits of it that are kept apart by `|`, and the result. */
const patches = fc.array(fc.tuple(text, text)).map((parts) => {
  const patch = { before: '', after: '', edits: [] };
  for (const [old, replacement] of parts) {
    patch.edits.push(edit(patch.before.length, patch.before.length + old.length, replacement));
    patch.before += `${old}|`;
    patch.after += `${replacement}|`;
  }
  return patch;
});

it.each([
  [edit(0, 2, 'x'), edit(1, 3, 'y'), true],
  [edit(0, 2, 'x'), edit(0, 2, 'y'), true],
  [edit(0, 2, 'x'), edit(1, 1, 'y'), true],
  [edit(0, 2, 'x'), edit(0, 2, 'x'), false],
  [edit(0, 2, 'x'), edit(2, 3, 'y'), false],
  [edit(0, 2, 'x'), edit(0, 2, 'y', 'b.ts'), false],
])('knows whether %j and %j collide', (a, b, expected) => {
  expect([collide(a, b), collide(b, a)]).toEqual([expected, expected]);
});

it.each([[[edit(0, 2, 'x'), edit(1, 3, 'y')]], [[edit(2, 9, 'x')]], [[edit(2, 1, 'x')]]])(
  'rejects %j',
  (edits) => {
    expect(() => applyEdits('abc', edits)).toThrow(RangeError);
  },
);

it('keeps the order of insertions at one offset', () => {
  expect(applyEdits('ab', [edit(1, 1, 'y'), edit(1, 1, 'x')])).toBe('ayxb');
});

it('makes edits in any order, and equal ones once', () => {
  const property = fc.property(patches, ({ before, after, edits }) => {
    expect(applyEdits(before, [...edits.toReversed(), ...edits])).toBe(after);
  });
  fc.assert(property, { seed: 1 });
});

it('maps untouched text there and back', () => {
  const property = fc.property(patches, ({ after, edits }) => {
    for (const { end } of edits) {
      expect(after[offsetAfter(end, edits)]).toBe('|');
      expect(offsetBefore(offsetAfter(end, edits), edits)).toBe(end);
    }
  });
  fc.assert(property, { seed: 1 });
});
