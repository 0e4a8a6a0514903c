import { expect, it } from 'vitest';
import { deadLocator } from './dead-locator';
import { findingOf, marked } from './marked';
import { rewordedText } from './reworded-text';

function reworded(source, pairs, action = 'to.have.text') {
  const { at, ways } = marked(source);
  const substitutions = pairs.map(([before, after]) => ({ stack: at(), path: [0], before, after }));
  return ways(rewordedText, {
    kind: 'mismatch',
    action,
    remedy: { kind: 'substitute', substitutions, wording: true },
  });
}

it.each([
  ['Hi', [['Hi', "It's é"]], ["It\\'s é"]],
  ['/a', [['http://app/a', 'http://app/b']], ['/b']],
  ['/a', [['http://app/a', 'http://elsewhere/b']], []],
  ['Hi', [], []],
])('rewords %j by %j', (written, pairs, expected) => {
  expect(reworded(`expect(a).①toHaveText('${written}');`, pairs)).toEqual(
    expected.map((text) => `expect(a).toHaveText('${text}');`),
  );
});

it.each([
  ['- heading "A" [level=2]', [['A', 'B']], '- heading "B" [level=2]'],
  [
    '- link "A":\r\n  - /url: /a\r\n- text: A',
    [
      ['A', 'B'],
      ['/a', '/b'],
    ],
    '- link "B":\r\n  - /url: /b\r\n- text: B',
  ],
  [
    '- link "A"\n- link "B"',
    [
      ['A', 'B'],
      ['B', 'C'],
    ],
    '- link "B"\n- link "C"',
  ],
  ['- link "A"', [['A', 'Say "${b}"']], '- link "Say \\\\"\\${b}\\\\""'],
  ['- link "A"', [['A', "Note: it's"]], `- 'link "Note: it''s"'`],
  [`- 'link "Note: A"'`, [['Note: A', 'Note: B']], `- 'link "Note: B"'`],
  ['- text: A', [['A', 'Note: #b']], '- text: "Note: #b"'],
  ['- text: "Note: A"\n- text: A', [['A', 'B']], '- text: "Note: A"\n- text: B'],
])('rewords the snapshot %j by %j', (snapshot, pairs, expected) => {
  expect(reworded(`expect(a).①toMatchAriaSnapshot(\`${snapshot}\`);`, pairs, 'to.match.aria')).toEqual([
    `expect(a).toMatchAriaSnapshot(\`${expected}\`);`,
  ]);
});

const RENAME = { before: 'Your cart', after: 'Your basket' };
const failure = (received, matcher = 'toBe') =>
  `Error: expect(received).${matcher}(expected)\n\nExpected: "Your cart"\nReceived: "${received}"`;
const DIFF =
  'Error: expect(received).toEqual(expected)\n\n- Expected  - 1\n+ Received  + 1\n\n  Array [\n    "Home",\n-   "Your cart",\n+   "Your basket",\n  ]';

it.each([
  ["toBe('Your cart')", failure('Your basket'), {}, true],
  ["toEqual(['Home', 'Your cart'])", DIFF, {}, true],
  ["toBe('Your cart')", failure('Something went wrong'), {}, false],
  ["toBe('Your cart')", failure('Your basket', 'not.toBe'), {}, false],
  ["toBe('Your cart')", failure('Your basket'), { refusal: 'a number changed' }, false],
  ["toBe('Your cart')", failure('Your basket'), { beforeElsewhere: true, afterElsewhere: true }, false],
])('judges %s by %j and %j', async (matcher, message, rename, follows) => {
  const { at, ways, diagnose } = marked(`expect(a).①${matcher};`);
  const found = await diagnose(rewordedText, { errors: [{ message, stack: at() }] }, [
    { ...RENAME, ...rename },
  ]);
  expect(found.flatMap((finding) => ways(rewordedText, finding))).toEqual(
    follows ? [`expect(a).${matcher.replace('cart', 'basket')};`] : [],
  );
  expect(found.flatMap(({ against }) => against)).toHaveLength('refusal' in rename ? 1 : 0);
});

it.each([
  ['to.have.text', {}, ["expect(a).not.toHaveText('Your basket');"]],
  ['to.have.text', { beforeElsewhere: true }, []],
  ['to.have.value', {}, []],
])('lets a denial of %s follow %j', async (action, rename, expected) => {
  const { at, ways, diagnose } = marked("expect(a).not.①toHaveText('Your cart');");
  const findings = [findingOf({ kind: 'absent', action, expected: ['Your cart'], stack: at() })];
  const found = await diagnose(rewordedText, { findings }, [{ ...RENAME, ...rename }]);
  expect(found.flatMap((finding) => ways(deadLocator, finding))).toEqual(expected);
});
