import { applyEdits } from '@stably/syntax';
import { expect, test } from 'vitest';
import { revertsOf } from './reverts';

// prettier-ignore
test.each<[string, { before: string; head: string; working?: string }, string[]]>([
  ['each hunk apart', { before: 'a(1);\nb();\nc(1);\n', head: 'a(2);\nb();\nc(2);\n' }, ['a(1);\nb();\nc(2);\n', 'a(2);\nb();\nc(1);\n']],
  ['a removed line', { before: 'a();\nb();\n', head: 'b();\n' }, ['a();\nb();\n']],
  ['an added last line', { before: 'a();', head: 'a();\nb();' }, ['a();']],
  ['a removed last line', { before: 'a();\nb();', head: 'a();' }, ['a();\nb();']],
  ['CRLF and a BOM', { before: 'a(1);\nb();\n', head: 'a(2);\n', working: '\uFEFFa(2);\r\n' }, ['\uFEFFa(1);\r\nb();\r\n']],
  ['next to uncommitted work', { before: 'a(1);\n', head: 'a(2);\n', working: 'mine();\na(2);\nmore();\n' }, ['mine();\na(1);\nmore();\n']],
  ['never uncommitted work', { before: 'a(1);\n', head: 'a(2);\n', working: 'a(3);\n' }, []],
  ['the committed line of a hunk', { before: 'a(1);\nb(1);\n', head: 'a(2);\nb(2);\n', working: 'a(3);\nb(2);\n' }, ['a(3);\nb(1);\n']],
  ['never a rename', { before: 'x = <a>Read on</a>;\n', head: 'x = <a>Read more</a>;\n' }, []],
  ['a bug on the line of a rename', { before: 'x = <p id="sum">{a + b}</p>;\n', head: 'x = <p id="total">{a - b}</p>;\n' }, ['x = <p id="total">{a + b}</p>;\n']],
])('reverts %s', (_name, { before, head, working = head }, expected) => {
  const revision = { commit: 'c', file: 'a.tsx', before, after: head };
  const reverts = revertsOf(revision, { head, working }, ({ refusal }) => !refusal);
  expect(reverts.map(({ edit }) => applyEdits(working, [edit]))).toEqual(expected);
});
