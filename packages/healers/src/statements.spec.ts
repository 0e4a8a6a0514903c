import { applyEdits, calleeName, parseModule } from '@stably/syntax';
import { expect, it } from 'vitest';
import { beside, removal, statementOf } from './statements';

function edited(text, edit) {
  const module = parseModule('a.ts', text);
  const statement = statementOf(module.nodes.find((node) => calleeName(node) === 'b'));
  return statement && applyEdits(text, [edit(module, statement)]);
}

it.each([
  ['before', '{\n  b();\n}', '{\n  n();\n  b();\n}'],
  ['after', '{\n  b()\n}', '{\n  b()\n  n()\n}'],
  ['before', '\uFEFF{\r\n\tb();\r\n}', '\uFEFF{\r\n\tn();\r\n\tb();\r\n}'],
  ['after', '{\r\n\tb(); // why\r\n}', '{\r\n\tb(); // why\r\n\tn();\r\n}'],
  ['after', '{\n  b(); /* why */\n}', '{\n  b(); /* why */\n  n();\n}'],
  [
    'before',
    '{\n  // one\n  // @ts-expect-error\n  b();\n}',
    '{\n  n();\n  // one\n  // @ts-expect-error\n  b();\n}',
  ],
  ['before', '{\n  a(); // of a\n  b();\n}', '{\n  a(); // of a\n  n();\n  b();\n}'],
  ['before', '{\n  if (b()) {\n    a();\n  }\n}', '{\n  n();\n  if (b()) {\n    a();\n  }\n}'],
  ['before', '{\n  a()\n  ;[x] = b()\n}', '{\n  a()\n  ;n();\n  [x] = b()\n}'],
])('writes a line %s the statement in %j', (side, text, expected) => {
  expect(edited(text, (module, statement) => beside(module, statement, side, 'n();'))).toBe(expected);
});

it.each([
  ['{\n  a();\n  b();\n}', '{\n  a();\n}'],
  ['{\r\n\tb(); \r\n\ta();\r\n}', '{\r\n\ta();\r\n}'],
  ['{\n  a(); b()\n  c()\n}', '{\n  a();\n  c()\n}'],
  ['{ b(); a(); }', '{ a(); }'],
  ['{\n  b(); // why\n}', '{\n  // why\n}'],
])('removes the statement in %j', (text, expected) => {
  expect(edited(text, removal)).toBe(expected);
});

it.each(['b();', '{ a(() => b()); }'])('finds no statement of a block in %j', (text) => {
  expect(edited(text, removal)).toBeUndefined();
});
