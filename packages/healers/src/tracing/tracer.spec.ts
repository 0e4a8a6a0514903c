import { posix } from 'node:path';
import { applyEdits, parseModule, positionAt, sourceOf } from '@stably/syntax';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Tracer } from './tracer';

/** In these sources `①`, `②`, `③` stand before the stack's frames, and `«old→new»` is the expected edit. */
const SPEC = 'a.spec.ts';
const CHANGE = /«(.*?)→(.*?)»/gs;
const FRAME = /[①②③]/g;

function open(source, save = (text) => text) {
  const marked = Object.entries(typeof source === 'string' ? { [SPEC]: source } : source);
  const side = (pick) => marked.map(([file, text]) => [file, save(text).replace(CHANGE, pick)]);
  const plain = (entries) =>
    Object.fromEntries(entries.map(([file, text]) => [file, text.replace(FRAME, '')]));
  const files = plain(side('$1'));
  const stack = [...'①②③'].flatMap((mark) =>
    side('$1').flatMap(([file, text]) => {
      const lead = text.slice(0, text.indexOf(mark)).replace(FRAME, '');
      return text.includes(mark) ? { file, ...positionAt(lead, lead.length) } : [];
    }),
  );
  const resolve = (from, specifier) =>
    ['', '.ts', '.js']
      .map((end) => posix.join(posix.dirname(from), specifier) + end)
      .find((file) => file in files);
  const testFiles = Object.keys(files).filter((file) => !file.startsWith('app/'));
  const tracer = new Tracer({ read: (file) => files[file], resolve }, testFiles);
  const apply = (edits) =>
    Object.fromEntries(
      Object.entries(files).map(([file, text]) => [
        file,
        applyEdits(
          text,
          edits.filter((edit) => edit.file === file),
        ),
      ]),
    );
  const alternatives = (before = 'Pay', after = 'Buy', path = [0]) =>
    tracer.substitute({ stack, path, before, after }).map(apply);
  return { tracer, stack, alternatives, expected: plain(side('$2')) };
}

const re = (regex, flags = '') => ({ regex, flags });
const asOnWindows = (text) =>
  `\uFEFF// é😀\n${text}`.replaceAll('\n', '\r\n').replace(/^\uFEFF.*\r\n(?=\{")/, '\uFEFF');

describe('substitute', () => {
  // prettier-ignore
  it.each([
    ['a literal at the call', `page.getByText('Pay').①getByText('«Pay→Buy»');`],
    ['an option', `page.①getByRole('button', { name: "«Pay→Buy»" });`, 'Pay', 'Buy', [1, 'name']],
    ['an array item', `const all = ['Pay', '«Pay→Buy»'];\nawait expect(x).①toHaveText([...all]);`, 'Pay', 'Buy', [0, 1]],
    ['an item of a mapped array', "expect(x).①toEqual(['Pay', '«Pay→Buy»'].map((n) => `${n}!`));", 'Pay!', 'Buy!', [0, 1]],
    ['a frame at await', `①await expect(page.getByText('Pay')).toHaveText('«Pay→Buy»');`],
    ['the nearest scope', `const a = 'Pay';\n{ const a = '«Pay→Buy»'; page.①click(a); }\n{ const a = 'Pay'; }`],
    ['a hook', `let a;\ntest.beforeEach(() => { a = '«Pay→Buy»'; });\ntest('Pay', () => page.①click(a)); f('Pay');`],
    ['the last assignment', `test('t', () => { let a = 'Pay'; a = '«Pay→Buy»'; page.①click(a); a = 'Pay'; });`],
    ['an appended part', `test('t', () => { let a = 'ul'; a += ' «li→a»'; page.①click(a); });`, 'ul li', 'ul a'],
    ['destructuring', `const { a: [, b], ...c } = { a: ['Pay', '«Pay→Buy»'] } as const;\npage.①click(b);`],
    ['a spread', `const a = { x: '«Pay→Buy»' };\nconst b = Object.freeze({ x: 'Pay', ...a });\npage.①click(b.x);`],
    ['an enum', `enum L { A = 'Pay', B = '«Pay→Buy»' }\npage.①click(L.B);`],
    ['a namespace', `namespace L { export const a = '«Pay→Buy»'; }\npage.①click(L.a); f('Pay');`],
    ['a lookup by parameter', `const L = { a: 'Pay', b: '«Pay→Buy»' };\nconst go = (k) => page.①click(L[k]);\n②go('b');`],
    ['a field', `class P { a = 'Pay'; #b = '«Pay→Buy»'; go() { page.①click(this.#b); } }`],
    ['a static', `class P { static a = '«Pay→Buy»'; a = 'Pay'; }\nclass Q extends P {}\npage.①click(Q.a);`],
    ['an inherited getter', `class P { get a() { return '«Pay→Buy»'; } }\nclass Q extends P { go() { page.①click(this.a); } } f('Pay');`],
    ['an override', `class P { a = 'Pay'; go() { page.①click(this.a); } }\nclass Q extends P { a = '«Pay→Buy»'; }\nnew Q().②go();`],
    ['a constructor assignment', `class P { a: string; constructor(a) { this.a = a; } go() { page.①click(this.a); } }\nconst p = new P('Pay'), q = new P('«Pay→Buy»');\n②await q.go();`],
    ['a parameter property read by a getter', `class P { constructor(private a) {} get b() { return page.①locator(this.a); } }\nnew P('Pay');\nnew P('«Pay→Buy»').②b.click();`],
    ['a super call', `class P { constructor(a) { page.①locator(a); } }\nclass Q extends P { constructor(b) { ②super(b); } }\nnew Q('Pay'); ③new Q('«Pay→Buy»');`],
    ['a super method', `class P { go(a) { page.①goto(a); } }\nclass Q extends P { go() { super.②go('«Pay→Buy»'); } } f('Pay');`],
    ['a method of an object', `const p = { a: '«Pay→Buy»', go() { page.①click(this.a); } }; f('Pay');`],
    ["a builder's argument", 'const id = (x) => `[id="${x}"]`;\nid("pay"); page.①click(id("«pay→pay-now»"));', '[id="pay"]', '[id="pay-now"]'],
    ["a builder's template", 'function id(x) { return `[«id→data-id»="${x}"]`; }\npage.①click(id("pay"));', '[id="pay"]', '[data-id="pay"]'],
    ['two callers up', `const a = (x) => page.①click(x);\nconst b = async (y) => { ②await a(y); };\nb('Pay');\n③await b('«Pay→Buy»');`],
    ['a frame that is off', `const a = (x) => page.①click(x);\na('Pay');\nconst ②r = await a('«Pay→Buy»');`],
    ['a call inside Promise.all', `const a = (x) => page.①click(x);\na('Pay');\n②await Promise.all([b('Pay'), a('«Pay→Buy»')]);`],
    ['a missing frame', `const a = (x) => page.①click(x);\na('Back'); a('«Pay→Buy»'); f('Pay');`],
    ['an unknown receiver', `class P { go(x) { page.①click(x); } }\nf('Pay'); anything.②go('«Pay→Buy»');`],
    ['a default', `function a(x = '«Pay→Buy»') { page.①click(x); }\n②a(); a('Pay');`],
    ['an option object', `function a({ x = 'Pay' } = {}) { page.①click(x); }\n②a({ x: '«Pay→Buy»' });`],
    ['a default option', `function a(o) { page.①click(o?.x ?? '«Pay→Buy»'); }\n②a({ y: 'Pay' });`],
    ['rest arguments', `function a(...all) { for (const x of all) page.①click(x); }\n②a('Back', '«Pay→Buy»'); f('Pay');`],
    ['the rows with the value', `for (const { a } of [{ a: '«Pay→Buy»', b: 'Pay' }, { a: 'Back' }, { a: '«Pay→Buy»' }]) page.①click(a);`],
    ['cells of one row', "[['«Pay→Buy»', 'a'], ['Pay', 'b']].forEach(([x, y]) => test(x, () => page.①click(`${x} ${y}`)));", 'Pay a', 'Buy a'],
    ['entries', `for (const [k, v] of Object.entries({ Pay: 'x', b: '«Pay→Buy»' })) page.①click(v); f('Pay');`],
    ['an indexed loop', `const r = ['x', '«Pay→Buy»'];\nfor (let i = 0; i < 2; i++) page.①click(r[i]); f('Pay');`],
    ['a fixture', {
      'f.ts': `class P { constructor(readonly a) {} }\nconst one = base.extend({ p: async ({ l }, use) => { await use(new P(l)); }, l: ['«Pay→Buy»', { option: true }] });\nexport const test = mergeTests(one.extend({ q: 'Pay' }));`,
      [SPEC]: `import { test } from './f';\ntest('t', ({ page, p }) => page.①click(p.a));`,
    }],
    ['test.use', `const test = base.extend({ l: ['Pay', { option: true }] });\ntest.describe('d', () => { test.use({ l: '«Pay→Buy»' }); test.beforeEach(({ l }) => page.①click(l)); });`],
    ['re-exports', {
      'c.ts': `const a = '«Pay→Buy»', z = 'Pay';\nexport default { a };`,
      'b.ts': `export { default as c } from './c';\nexport * from './i';`,
      'i.ts': `export * from './b';`,
      [SPEC]: `import * as all from './i';\npage.①click(all.c.a);`,
    }],
    ['CommonJS', {
      'c.js': `exports.a = '«Pay→Buy»'; exports.z = 'Pay';`,
      'b.js': `module.exports = { c: require('./c') };`,
      [SPEC]: `const { c } = require('./b');\npage.①click(c.a);`,
    }],
    ['JSON', { 'd.json': `{"a": "Pay",\n"b": ["«Pay→\\"Buy\\"»"]}`, [SPEC]: `import d from './d.json';\npage.①click(d.b[0]);` }, 'Pay', '"Buy"'],
    ['a conditional', `page.①click(mobile ? 'Menu' : '«Pay→Buy»');`],
    ['several pieces', "const a = '«old→new»';\npage.①click(a + '-' + `${n}-«pay→buy»`);", 'old-7-pay', 'new-7-buy'],
    ['text around an unknown value', 'page.①click(`«Hi→Hello there,» ${name}«→!»`);', 'Hi Bob', 'Hello there, Bob!'],
    ['text after a known value', "const name = 'Bob';\npage.①click(`Hi ${name}«→!»`);", 'Hi Bob', 'Hi Bob!'],
    ['a word of two pieces', "const a = '«item→product»';\npage.①click(`${a}s`);", 'items', 'products'],
    ['a join', `page.①click(['ul', '«li→a»'].join(' '));`, 'ul li', 'ul a'],
    ['a regex', `page.①click(/«^Pay→^Buy\\/sell»/i);`, re('^Pay', 'i'), re('^Buy/sell', 'i')],
    ['new RegExp', "const a = '/«pay→buy/\\\\d»';\npage.①waitForURL(new RegExp(`${a}$`, 'i'));", re('\\/pay$', 'i'), re('\\/buy\\/\\d$', 'i')],
    ['a string that becomes a pattern', `page.①click(«'Pay'→/Pay/»);`, 'Pay', re('Pay')],
    ['escapes', `page.①click('«a→it\\'s» \\u00e9\\x41\\\n \\ud83d\\ude00 «b→\\n»');`, 'a éA 😀 b', "it's éA 😀 \n"],
    ['a template of two lines', 'page.①click(`a\n«$→\\${\\`»`);', 'a\n$', 'a\n${`'],
    ['the only such literal', `import 'Pay';\nstore.set('k', '«Pay→Buy»');\ntest('Pay', () => page.①click(store.get('k')));`],
  ])('edits %s', (_, source, ...change) => {
    for (const save of [undefined, asOnWindows]) {
      const { alternatives, expected } = open(source, save);
      expect(alternatives(...change)[0]).toEqual(expected);
    }
  });

  // prettier-ignore
  it.each([
    ['a constant', `const a = "Pay"; page.①click(a);`, [0], [`const a = "Buy"; page.click(a);`, `const a = "Pay"; page.click("Buy");`]],
    ['a shorthand', `const n = 'Pay'; p.①f({ n });`, [0, 'n'], [`const n = 'Buy'; p.f({ n });`, `const n = 'Pay'; p.f({ n: 'Buy' });`]],
    ['a literal at the call', `p.①f('Pay');`, [0], [`p.f('Buy');`]],
    ['a parameter', `const g = (a = 'Pay') => p.①f(a); ②g();`, [0], [`const g = (a = 'Buy') => p.f(a); g();`]],
    ['a loop variable', `for (const a of ['Pay']) p.①f(a);`, [0], [`for (const a of ['Buy']) p.f(a);`]],
    ['a conditional', `const a = m ? 'Pay' : 'x'; p.①f(a);`, [0], [`const a = m ? 'Buy' : 'x'; p.f(a);`]],
    ["the app's constant", { 'app/l.ts': `export const a = 'Pay';`, [SPEC]: `import { a } from './app/l'; p.①f(a);` }, [0], [`import { a } from './app/l'; p.f('Buy');`]],
  ])('lists the alternatives for %s', (_, source, path, expected) => {
    expect(open(source).alternatives('Pay', 'Buy', path).map((files) => files[SPEC])).toEqual(expected);
  });

  // prettier-ignore
  it.each([
    ['another value', `f('Pay'); page.①click('Back');`],
    ['no change', `page.①click('Pay');`, 'Pay', 'Pay'],
    ['an invalid pattern', `page.①click(/Pay/);`, re('Pay'), re('(')],
    ['a computed part', 'page.①click(`Total: ${sum}`);', 'Total: 12', 'Total: 13'],
    ['a longer number', 'page.①click(`Total: ${sum}`);', 'Total: 12', 'Total: 12.50'],
    ['a sign', 'page.①click(`Total: ${sum}`);', 'Total: 12', 'Total: -12'],
    ['a longer unknown id', 'page.①click(`[id="${id}"]`);', '[id="pay"]', '[id="pay-now"]'],
    ['half of a repeated literal', "const g = (a) => page.①click(`${a} ${a}`); ②g('Pay');", 'Pay Pay', 'Pay Buy'],
    ['two possible callers', `const a = (x) => page.①click(x); a('Pay'); a('Pay');`],
    ['two such literals', `f('Pay'); g('Pay'); page.①click(lost);`],
    ['only a title', `test('Pay', () => page.①click(lost));`],
    ['a call in the app', { 'app/a.ts': `page.①click('Pay');` }],
    ['a marked declaration', `// stably-ignore: legal text\nconst a = 'Pay';\npage.①click(a);`],
    ['a marked call', `const a = 'Pay';\npage.①click(a); // stably-ignore`],
    ['cycles', `const a = b, b = { ...b, ...a }; class P extends P {}\nconst f = (x) => f(x + x) + f(x);\npage.①click(f(a.x) + new P().y);`],
    ['a file that does not parse', `page.①click('Pay'); {`],
  ])('declines %s', (_, source, ...change) => {
    expect(open(source).alternatives(...change)).toEqual([]);
  });

  it('writes any value so that it evaluates to itself', () => {
    const awkward = fc.constantFrom(...'\'"`\\${}/\n\r\0\u2028 a1é😀', '\ud800');
    const values = fc.oneof(fc.string({ unit: awkward }), fc.string({ unit: 'binary' }));
    fc.assert(
      fc.property(fc.constantFrom(...'\'"`'), values, (mark, after) => {
        const { alternatives } = open(`const a = ${mark}$ {\\0 \\\\\\u00e9${mark};\nresult = id.①call(a);`);
        const texts = alternatives('$ {\0 \\é', after).map((files) => files[SPEC]);
        expect(texts.map((text) => parseModule(SPEC, text).error)).toEqual([undefined, undefined]);
        const run = (text) =>
          new Function('id', `let result; ${text} return result;`)({ call: (value) => value });
        expect(texts.map(run)).toEqual([after, after]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

it('lists the literals of an argument', () => {
  const { tracer, stack } = open(
    "const a = 'x';\nexpect(r).①toEqual([`${a}!`, n, { b: /y/i, c: [m ? 'p' : 'q'] }]);",
  );
  expect(tracer.literalsOf(stack[0], [0])).toEqual([
    { text: 'x!', path: [0, 0] },
    { text: re('y', 'i'), path: [0, 2, 'b'] },
    { text: 'p', path: [0, 2, 'c', 0] },
    { text: 'q', path: [0, 2, 'c', 0] },
  ]);
});

it.each([
  [`class P { constructor(p) { this.a = p.getByRole('x'); } go() { ①f(this.a); } }`, [`p.getByRole('x')`]],
  [`const g = () => (m ? p.locator('a') : p.locator('b')); ①f(g());`, [`p.locator('a')`, `p.locator('b')`]],
  [`test('t', ({ page }) => ①f(page));`, ['page']],
])('finds what the argument stands for in %s', (source, expected) => {
  const { tracer, stack } = open(source);
  const { module, call } = tracer.callAt(stack[0]);
  expect(tracer.valueOf(module, call.arguments[0]).map(({ node }) => sourceOf(module, node))).toEqual(
    expected,
  );
});

it.each([
  [`f("a", "b", 'c');`, `it's "x"`, `"it's \\"x\\""`],
  [`f();`, `it's "x"`, `'it\\'s "x"'`],
  [`f();`, re('a/b\n', 'i'), '/a\\/b\\n/i'],
])('quotes for %s', (source, text, expected) => {
  const { tracer } = open(source);
  expect(tracer.quote(tracer.module(SPEC), text)).toBe(expected);
});

it.each([
  [`try { await p.①click(); } catch {}`, true],
  [`try { await p.①click(); } catch (e) { if (m) throw e; }`, true],
  [`try { await p.①click(); } catch (e) { log(e); throw e; }`, false],
  [`try { await p.①click(); } finally {}`, false],
  [`try {} catch { await p.①click(); }`, false],
  [`try { f = () => p.①click(); } catch {}`, false],
  [`await p.①click().then(a).catch(() => {});`, true],
  [`await p.①click().catch((e) => { throw e; });`, false],
  [`await p.①click().then(a, b);`, true],
  [`await p.①click().then(a);`, false],
  [`②await f().catch(() => p.①click());`, false],
  [`const f = () => p.①click();\n②await f().catch(noop);`, true],
  [`const f = () => p.①click();\n②await Promise.any([f()]);`, true],
  [`await Promise.all([p.①click()]);`, false],
])('tells whether a failure is swallowed in %s', (source, expected) => {
  const { tracer, stack } = open(source);
  expect(tracer.isTolerated(stack)).toBe(expected);
});

it.each([
  [`p.①click(); // stably-ignore`, true],
  [`await p\n  .①locator('a')\n  .click(); // stably-ignore`, true],
  [`// stably-ignore: why\n// and more\nawait p\n  .①click();`, true],
  [`class P {\n  // stably-ignore\n  a = p.①locator('a');\n}`, true],
  [`// stably-ignore\ntest.describe('d', () => {\n  test('t', () => {\n    p.①click();\n  });\n});`, true],
  [`const f = () => p.①click();\n// stably-ignore\n②f();`, true],
  [`f(); // stably-ignore\np.①click();`, false],
  [`// stably-ignore\nf();\np.①click();`, false],
  [`// stably-ignore\n\np.①click();`, false],
  [`p.①click('// stably-ignore');`, false],
])('tells whether %j is opted out', (source, expected) => {
  for (const save of [undefined, asOnWindows]) {
    const { tracer, stack } = open(source, save);
    expect(tracer.isOptedOut(stack)).toBe(expected);
  }
});
