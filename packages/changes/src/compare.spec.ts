import { HOLE } from '@stably/contracts';
import { describe, expect, it } from 'vitest';
import { compareSources, readElements } from './compare';

const compare = (file, before, after) => compareSources([{ file, before, after }]);
const show = (text) => text.replaceAll(HOLE, '_');
const summary = ({ renames, removed, added }) => [
  ...renames.map((r) => show(`${r.slot}: ${r.before} > ${r.after}${r.refusal ? ` ! ${r.refusal}` : ''}`)),
  ...removed.map((e) => show(`- ${e.tag} ${e.text}`.trim())),
  ...added.map((e) => show(`+ ${e.tag} ${e.text}`.trim())),
];
/** `«old|new»` marks what differs between the two versions. */
const versions = (text) => ['$1', '$2'].map((side) => text.replace(/«([^|»]*)\|([^»]*)»/g, side));
const edit = (file, text) => compare(file, ...versions(text));
const jsx = (markup, code = '') => `function Page() {\n${code}\nreturn <main>\n${markup}\n</main>;\n}`;
const BORROWED = 'the new value belonged to another element or branch';

describe('JSX', () => {
  it.each([
    ['<h1>«Tea &amp; cake|Café»</h1>', ['text: Tea & cake > Café']],
    [
      '<button className="btn «buy|order»" data-testid="«a-b|c-d»" onClick={go}>«Checkout|Place order»</button>',
      ['class: buy > order', 'data-testid: a-b > c-d', 'text: Checkout > Place order'],
    ],
    ["<b>{busy ? 'Saving…' : '«Save|Store»'}</b>", ['text: Save > Store']],
    ['<tr data-testid={`«row|line»-${id}`} />', ['data-testid: row-_ > line-_']],
    [
      "<p className={clsx('a', styles['«card|tile»'], styles.«price|cost», { on: x })} />",
      ['class: card > tile', 'class: price > cost'],
    ],
    ['<Field label="«Email|E-mail address»" />', ['label: Email > E-mail address']],
    ['<p>«Showing|Listing» {n} of <b>{all}</b></p>', ['text: Showing _ of _ > Listing _ of _']],
    ['<«h1|h2»>Hello</«h1|h2»>', ['tag: h1 > h2']],
    ['«|<header>»<h1>«Hello|Hi»</h1>«|</header>»', ['text: Hello > Hi', '+ header Hi']],
    ['<button onClick={go}>«Save|<Icon /> Store»</button>', ['text: Save > Store', '+ Icon']],
    ['<li>Tea</li><li>«Tea|Chai»</li><li>Tea</li>', ['text: Tea > Chai']],
    ['<li>«One thing|A thing»</li>', ['text: One thing > A thing ! a number, currency or unit changed']],
    ['<label htmlFor="e">«Email|Address»</label><input id="e" onChange={set} />', ['text: Email > Address']],
    ['<input name="«mail|email»" placeholder="Yours" />', ['name: mail > email']],
    ['<input name="«email|phone»" />', ['- input', '+ input']],
    ["<p>{t('«a.b|a.c»')}</p>", []],
    ['<p>«Total|Sum»: {«total|total - tax»}</p>', []],
    ['<p«|\n  » id=«"a"|\'a\'»>«|\n  »Some« |\n »words {n}«|\n»</p>', []],
    ['«<a onClick={a}>Edit</a>|»<a onClick={b}>Edit all</a>', ['- a Edit']],
    ['<button onClick={«save|share»}>«Save|Share»</button>', ['- button Save', '+ button Share']],
    [
      '<button onClick={«save|share»}><span>«Save|Share»</span></button>',
      ['- button Save', '- span Save', '+ button Share', '+ span Share'],
    ],
    ['<a href="/«faq|blog»">«FAQ|Blog»</a>', ['- a FAQ', '+ a Blog']],
    [
      '<label>«Email|Phone»</label><input onChange={«setEmail|setPhone»} />',
      ['- label Email', '- input', '+ label Phone', '+ input'],
    ],
    ['«<li>Tea</li>|»<li>Milk</li>«|<li>Rum</li>»', ['- li Tea', '+ li Rum']],
    ['«<li>Tea</li><li>Milk</li>|<li>Rum</li>»', ['- li Tea', '- li Milk', '+ li Rum']],
    ['{«late|early» && <p>«Hurry|Relax»</p>}', ['- p Hurry', '+ p Relax']],
    ['<b id="«price|stars»">{item.«price|stars»}</b>', ['- b _', '+ b _']],
    [
      '<button id="go" onClick={«save|share»}>«Save|Share»</button>',
      ['text: Save > Share ! its action changed along with its words'],
    ],
    ['<«button onClick={go}|span»>Go</«button|span»>', ['tag: button > span ! the element lost its action']],
    [
      '<a onClick={a}>«Tea|Milk»</a><a onClick={b}>«Milk|Tea»</a>',
      [`text: Tea > Milk ! ${BORROWED}`, `text: Milk > Tea ! ${BORROWED}`],
    ],
    ["<p>{hot ? 'Tea' : '«Juice|Tea»'}</p>", [`text: Juice > Tea ! ${BORROWED}`]],
    [
      '<div className="page"><p>Tea</p>«<div className="note"><b>Tea</b></div>|»</div>',
      ['- div Tea', '- b Tea'],
    ],
    ['<h1>«Tea|<span>Tea</span>»</h1>', ['+ span Tea']],
    ['<h1>«Tea|»</h1>', ['text: Tea >  ! the new text is empty']],
  ])('%s', (markup, expected) => {
    expect(summary(edit('a.tsx', jsx(markup)))).toEqual(expected);
  });

  it.each([
    ['const «add|put» = () => { cart.push(1); };', ['text: Add > Take']],
    ['const «add|put» = () => { cart.«push|pop»(1); };', ['- button Add', '+ button Take']],
  ])('knows a handler by its body: %s', (code, expected) => {
    const text = jsx('<button onClick={«add|put»}>«Add|Take»</button>', code);
    expect(summary(edit('a.tsx', text))).toEqual(expected);
  });
});

describe('templates', () => {
  it.each([
    [
      'a.html',
      '<p title="«a&lt;b|Less»">«Hi&nbsp;you|Hello»<br>x</p>',
      ['title: a<b > Less', 'text: Hi you_x > Hello_x'],
    ],
    ['a.html', '<!-- <p>«a|b»</p> --><style>p { color: «red|blue» }</style>', []],
    ['a.html', `<a [attr.data-cy]="'«row|line»-' + id" (click)="go()">x</a>`, ['data-cy: row-_ > line-_']],
    ['a.html', '<p>@if (n < 2) { «Few|Some» } @else { Many }</p>', ['text: Few > Some']],
    [
      'a.html',
      '@for (x of xs; track x) {<p>«Item|Entry» {{ x | date: "y" }}</p>}',
      ['text: Item _ > Entry _'],
    ],
    ['a.html', "<p>{{ '«a.b|a.c»' | translate }}</p>", []],
    ['a.html', '<button (click)="«save|share»()">«Save|Share»</button>', ['- button Save', '+ button Share']],
    [
      'a.ts',
      '@Component({ template: `<h1>«Hi|Hello» {{ name }}</h1>` }) class A {}',
      ['text: Hi _ > Hello _'],
    ],
    [
      'a.vue',
      `<script setup>const hint = '«Type here|Write here»'</script><template><a :class="{ «big|large»: x }" @click="go">{{ x ? '«Go|Run»' : 'Wait' }}</a></template>`,
      ['class: big > large', 'text: Go > Run', 'string: Type here > Write here'],
    ],
    [
      'a.svelte',
      '{#if n > 1}<button on:click={() => { n = n > 2 }}>«Add|Take» {n}</button>{:else}<p>None</p>{/if}',
      ['text: Add _ > Take _'],
    ],
    [
      'a.astro',
      '---\nconst a = 1;\n---\n<ul>{xs.map((x) => <li>«Item|Entry» {x}</li>)}</ul>',
      ['text: Item _ > Entry _'],
    ],
    [
      'a.ts',
      'html`<a @click=${() => go()}>${xs.map((x) => html`<b>«Go|Run» ${x}</b>`)}</a>`',
      ['text: Go _ > Run _'],
    ],
    ['a.js', `el.innerHTML = '<p id="«a|b»">' + name + '</p>';`, ['id: a > b']],
    [
      'a.html',
      `<button id="«a|b»">«Save|Share»</button><script>document.getElementById('«a|b»').addEventListener('click', () => «save|share»())</script>`,
      ['- button Save', '+ button Share'],
    ],
  ])('%s: %s', (file, text, expected) => {
    expect(summary(edit(file, text))).toEqual(expected);
  });
});

describe('strings', () => {
  it.each([
    ['a.ts', "export const ids = { cart: { go: '«go-btn|run-btn»' } } as const;", ['go-btn > run-btn']],
    ['a.ts', "el.textContent = '«Hi|Hello» ' + name;", ['Hi _ > Hello _']],
    ['a.ts', "el.setAttribute('aria-label', `«Shut|Close» ${x}`);", ['Shut _ > Close _']],
    ['a.ts', "const r = [«{ path: 'a', component: A }, |»{ path: '«b|c»', component: B }];", ['b > c']],
    ['a.ts', "const nav = [{ label: '«FAQ|Blog»', href: '/«faq|blog»' }];", []],
    ['a.ts', "import a from '«./a|./b»'; // '«a|b»'", []],
    ['a.ts', "const m = { «a: 'Tea'|b: 'Milk'» };", []],
    ['a.ts', "if (x === '«gold|tin»') go();", ['gold > tin ! code uses the string as a value']],
    ['a.ts', "const ids = { emptyState: '«empty-state|blank-slate»' };", ['empty-state > blank-slate']],
    ['a.ts', "setStatus('«idle|busy»');", ['idle > busy ! code uses the string as a value']],
    ['a.json', '{\n\t"a": { "b": "«Hi|Hello» {{name}}" }\n}', ['Hi _ > Hello _']],
    ['a.json', '{ "b": "«Hi {name}|Hello {user}»" }', []],
    ['a.yaml', 'a:\n  b: «Hi|Привет»', ['Hi > Привет']],
    ['a.properties', '# «a|b»\na.b = «Tea|Caf\\u00e9»', ['Tea > Café']],
    ['a.po', 'msgid "tea"\nmsgstr ""\n"«Tee|Chai»"', ['Tee > Chai']],
    [
      'a.xlf',
      '<trans-unit id="a"><target>«Hi|Hello» <x id="N"/>!</target></trans-unit>',
      ['Hi _! > Hello _!'],
    ],
    ['a.py', 'def a():\n    return {"text": f"«Hi|Hello» {name}"}  # "«a|b»"', ['Hi _ > Hello _']],
    ['a.go', 'func a() {\n\t«write|fail»(w, "«Hi|Bye»")\n}', []],
    ['a.css', 'a::after { content: "«a|b»" }', []],
  ])('%s: %s', (file, text, expected) => {
    expect(summary(edit(file, text))).toEqual(expected.map((rename) => `string: ${rename}`));
  });
});

describe('across files', () => {
  const editAll = (files) =>
    compareSources(
      Object.entries(files).map(([file, text]) => {
        const [before, after] = versions(text);
        return { file, before: before || undefined, after: after || undefined };
      }),
    );

  it.each([
    [
      'an extracted component',
      {
        'a.tsx': jsx('«<button id="go" onClick={go}>Go</button>|<Go />»'),
        'b.tsx': '«|const Go = () => <button id="go" onClick={go}>Run</button>»',
      },
      ['text: Go > Run', '+ Go'],
    ],
    [
      'a renamed file',
      { 'a.html': '«<div><h1>Tea</h1><p>Hot</p></div>|»', 'b.html': '«|<div><h1>Chai</h1><p>Hot</p></div>»' },
      ['text: Tea > Chai'],
    ],
    [
      'an unrelated control with a handler of the same name',
      { 'a.tsx': jsx('«<a onClick={go}>Tea</a>|»'), 'b.tsx': jsx('«|<a onClick={go}>Rum</a>»') },
      ['- a Tea', '+ a Rum'],
    ],
    [
      'a method renamed in its class',
      {
        'a.html': '<a (click)="«add|put»()">«Add|Take»</a>',
        'a.ts': 'class A { «add|put»() { this.n++; } }',
      },
      ['text: Add > Take'],
    ],
    [
      'a link to a renamed route',
      {
        'a.tsx': jsx('<Link to="/«cart|bag»">«Cart|Bag»</Link>'),
        'b.tsx': jsx('<Route path="/«cart|bag»" element={<Cart />} />'),
      },
      ['href: /cart > /bag', 'text: Cart > Bag', 'path: /cart > /bag'],
    ],
  ])('%s', (_, files, expected) => {
    expect(summary(editAll(files))).toEqual(expected);
  });

  it('says where else the literals are', () => {
    const { renames } = editAll({
      'a.html': '<p>«Tea|Chai»</p><p>«Rum|Gin»</p>',
      'b.html': '<b>Tea</b><b>Gin</b>',
    });
    expect(renames.map((r) => [r.beforeElsewhere, r.afterElsewhere])).toEqual([
      [true, false],
      [false, true],
    ]);
  });
});

describe('hunks', () => {
  it.each([
    ['a.ts', 'const a = b\n  «+|-» c;', true],
    ['a.ts', 'const a = «5|6»;', true],
    ['a.ts', 'const a = Math.«floor|ceil»(b);', true],
    ['a.ts', "if (a === '«x|y»') go();", true],
    ['a.ts', 'const «a|total» = sum(b); show(«a|total»);', false],
    ['a.ts', 'show(«\'Hi\'|\n  "Hello",\n»); // «a|b»', false],
    ['a.tsx', jsx('<a« onClick={go}|»>Go</a>'), true],
    ['a.tsx', jsx('<button«| disabled»>Go</button>'), true],
    ['a.tsx', jsx('{«a|!a» && <p>Go</p>}'), true],
    ['a.tsx', jsx('<p>\nOnly\n«5|6» left\n</p>'), true],
    ['a.tsx', jsx('<p>{«a|b»}</p>'), true],
    ['a.tsx', jsx('«|<div className="p-2">»<a onClick={go} id="«a|b»">«Go|Run» {n}</a>«|</div>»'), false],
    ['a.html', '@if (n «>|<» 1) {<p>Go</p>}', true],
    ['a.vue', '<template><p v-if="«a|b»">Go</p></template>', true],
    ['a.json', '{ "a": "Tea"«|, "b": "Rum"» }', false],
    ['a.py', 'total = a «+|-» b', true],
    ['a.py', 'show("«Hi|Hello»")', false],
  ])('%s: %s', (file, text, logic) => {
    expect(edit(file, text).hunks.map((hunk) => hunk.logic)).toEqual([logic]);
  });

  it('gives the changed lines, whatever the line ends', () => {
    expect(compare('a.py', '\uFEFFa\r\nb\r\nc\r\n', 'a\nx\ny\nc\n').hunks).toEqual([
      { file: 'a.py', line: 2, before: 'b', after: 'x\ny', logic: true },
    ]);
  });
});

it('reads an element', () => {
  const text = jsx(
    '<Link to={`/p/${id}`} className={on ? styles.big : "small"} onClick={() => go(1)}>See <b>{n}</b></Link>',
  );
  expect(readElements('a.tsx', text)[1]).toEqual({
    file: 'a.tsx',
    line: 4,
    tag: 'Link',
    attributes: { href: `/p/${HOLE}`, class: 'big small' },
    text: `See ${HOLE}`,
    handlers: { onClick: '() => go(1)' },
  });
});

it('lists an element that got another parent as changed', () => {
  const { changed } = edit('a.html', '<main>«|<div>»<p>Tea</p>«|</div>»<p>Rum</p></main>');
  expect(changed.map(({ after }) => after.text)).toEqual(['Tea']);
});

it('keeps up with a large diff', { timeout: 60_000 }, () => {
  const rows = Array.from(
    { length: 5000 },
    (_, at) => `<a id="r${at}" onClick={() => go(${at})}>«Go|Run»</a>`,
  );
  expect(edit('a.tsx', jsx(rows.join('\n'))).renames).toHaveLength(5000);
  const files = rows.map((row, at) => {
    const [before, after] = versions(jsx(row));
    return { file: `${at}.tsx`, before, after };
  });
  expect(compareSources(files).renames).toHaveLength(5000);
});
