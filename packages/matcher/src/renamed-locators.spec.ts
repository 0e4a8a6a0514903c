import { describe, expect, it } from 'vitest';
import { describeLocator } from './describe-locator';
import { renamedLocators } from './renamed-locators';

const rename = (slot, before, after, element) => ({ slot, before, after, element, file: 'app.tsx', line: 1 });
const element = (tag, text, attributes = {}) => ({ tag, text, attributes });
const step = (method, arg, options, line = 1) => ({
  method,
  arg,
  options,
  stack: [{ file: 'a.ts', line, column: 1 }],
});
const pattern = ({ source, flags }) => ({ regex: source, flags });
const described = (steps, renames) =>
  renamedLocators(steps, renames).map((found) => describeLocator(found.steps));

describe('getBy locators', () => {
  it.each([
    [['getByTestId', 'pay'], ['data-qa', 'pay', 'buy'], "getByTestId('buy')"],
    [['getByTestId', 'row-42'], ['testId', 'row-￼', 'line-￼'], "getByTestId('line-42')"],
    [['getByTestId', pattern(/^row-/)], ['data-testid', 'row-￼', 'line_￼'], 'getByTestId(/^line_/)'],
    [['getByText', 'Search'], ['heading', 'Search products', 'Find items'], "getByText('Find')"],
    [['getByLabel', 'Email'], ['label', 'Email', 'Address'], "getByLabel('Address')"],
    [['getByPlaceholder', 'Search'], ['placeholder', 'Search...', 'Find...'], "getByPlaceholder('Find')"],
    [['getByAltText', 'Logo'], ['alt', 'Logo', 'Home'], "getByAltText('Home')"],
    [['getByTitle', 'Close'], ['string', 'Close', 'Dismiss'], "getByTitle('Dismiss')"],
    [['frameLocator', '#pay'], ['id', 'pay', 'buy'], "frameLocator('#buy')"],
    [
      ['getByRole', 'button', { name: 'Pay' }],
      ['aria-label', 'Pay', 'Buy'],
      "getByRole('button', { name: 'Buy' })",
    ],
    [
      ['getByRole', 'link', { name: 'Pay' }],
      ['tag', 'Link', 'button', element('button', 'Pay now')],
      "getByRole('button', { name: 'Pay' })",
    ],
    [['getByRole', 'textbox'], ['type', 'text', 'search', element('input', '')], "getByRole('searchbox')"],
    [['getByRole', 'dialog'], ['role', 'dialog', 'alertdialog'], "getByRole('alertdialog')"],
    [['getByRole', 'heading', { level: 2 }], ['tag', 'h2', 'h1'], "getByRole('heading', { level: 1 })"],
  ])('renames %j by %j', (call, change, expected) => {
    expect(described([step(...call)], [rename(...change)])).toEqual([expected]);
  });

  it.each([
    [
      ['getByTestId', 'cart'],
      ['class', 'cart', 'bag'],
    ],
    [
      ['getByTestId', 'cart'],
      ['text', 'cart', 'bag'],
    ],
    [
      ['getByTestId', 'cart-total'],
      ['data-testid', 'cart', 'bag'],
    ],
    [
      ['getByTestId', 'cart'],
      ['data-testid', 'cart-total', 'bag-total'],
    ],
    [
      ['getByText', 'cart'],
      ['class', 'cart', 'bag'],
    ],
    [
      ['getByText', 'Close'],
      ['aria-label', 'Close', 'Dismiss'],
    ],
    [
      ['getByText', 'Search', { exact: true }],
      ['text', 'Search products', 'Find items'],
    ],
    [
      ['getByPlaceholder', 'Email'],
      ['text', 'Email', 'Address'],
    ],
    [
      ['getByRole', 'heading'],
      ['tag', 'h2', 'h1'],
    ],
    [
      ['getByRole', 'button', { name: 'Pay' }],
      ['tag', 'button', 'a', element('a', 'Help')],
    ],
  ])('has nothing for %j by %j', (call, change) => {
    expect(described([step(...call)], [rename(...change)])).toEqual([]);
  });
});

describe('selectors', () => {
  it.each([
    ['form  >  #pay:visible', ['id', 'pay', 'buy'], 'form  >  #buy:visible'],
    ['#pay', ['id', 'pay', '1:pay'], String.raw`#\31 \:pay`],
    [String.raw`.md\:card`, ['class', 'md:card', 'tile'], '.tile'],
    ['li.card.on', ['class', 'card wide', 'tile wide'], 'li.tile.on'],
    ['main h2', ['tag', 'h2', 'h1'], 'main h1'],
    ['app-cart li', ['string', 'app-cart', 'app-bag'], 'app-bag li'],
    ['[name=email]', ['name', 'email', 'user[email]'], '[name="user[email]"]'],
    ["[title='Close' i]", ['title', 'Close', "Don't show"], String.raw`[title='Don\'t show' i]`],
    ['[class*="product-card"]', ['class', 'product-card-title', 'item-tile-title'], '[class*="item-tile"]'],
    ['[class*="Card_title"]', ['class', 'title', 'heading'], '[class*="Card_heading"]'],
    ['[class~="card"]', ['class', 'card', 'tile'], '[class~="tile"]'],
    ['[data-testid^="row-"]', ['data-testid', 'row-￼', 'line-￼'], '[data-testid^="line-"]'],
    ['[id$="-total"]', ['id', 'cart-total', 'cart-sum'], '[id$="-sum"]'],
    ['a[href="/products/7"]', ['to', '/products/￼', '/catalog/￼'], 'a[href="/catalog/7"]'],
    ['button:has-text("Pay")', ['text', 'Pay', 'Say "yes"'], String.raw`button:has-text("Say \"yes\"")`],
    [":text-is('Pay')", ['text', 'Pay', 'Buy'], ":text-is('Buy')"],
    ['li:has(.price):not(.sold)', ['class', 'sold', 'gone'], 'li:has(.price):not(.gone)'],
    ["text=Don't pay >> nth=0", ['text', "Don't pay", 'Later'], 'text=Later >> nth=0'],
    ['text=Next', ['text', 'Next', 'More >>'], 'text="More >>"'],
    ['nav >> "Pay"', ['text', 'Pay', 'Buy'], 'nav >> "Buy"'],
    ['text="a >> Pay"', ['text', 'Pay', 'Buy'], 'text="a >> Buy"'],
    ['text=/pay now/i', ['text', 'Pay now', "Let's go"], String.raw`text=/let\x27s go/i`],
    ['id=pay', ['id', 'pay', 'buy'], 'id=buy'],
    ['css=nav >> data-testid=pay', ['data-testid', 'pay', 'buy'], 'css=nav >> data-testid=buy'],
    ['role=button[name="Pay"]', ['text', 'Pay', 'Buy'], 'role=button[name="Buy"]'],
    ['role=button[name="Pay"]', ['tag', 'button', 'a'], 'role=link[name="Pay"]'],
    ['//a[@id="pay" and text()="pay"]', ['id', 'pay', 'buy'], '//a[@id="buy" and text()="pay"]'],
    ["//a[normalize-space()='Pay']", ['text', 'Pay', "Let's go"], `//a[normalize-space()="Let's go"]`],
    ["//a[.='Pay']", ['text', 'Pay', `"It's"`], `//a[.=concat('"It', "'", 's"')]`],
    [
      "xpath=//p[contains(., 'Search')]",
      ['text', 'Search all', 'Find all'],
      "xpath=//p[contains(., 'Find')]",
    ],
    [
      "//*[contains(concat(' ', @class, ' '), ' card ')]",
      ['class', 'card', 'tile'],
      "//*[contains(concat(' ', @class, ' '), ' tile ')]",
    ],
    ['(//h2)[1]', ['tag', 'h2', 'h3'], '(//h3)[1]'],
  ])('renames %s by %j', (selector, change, expected) => {
    const found = renamedLocators([step('locator', selector)], [rename(...change)]);
    expect(found.map(({ steps }) => steps[0].arg)).toEqual([expected]);
  });

  it.each([
    ['.card-title', ['class', 'card', 'tile']],
    ['.card', ['class', 'card wide', 'wide flex rounded']],
    ['#card', ['class', 'card', 'tile']],
    [':has-text(".card")', ['class', 'card', 'tile']],
    ['[id^="total"]', ['id', 'cart-total', 'cart-sum']],
    ['text="Search"', ['text', 'Search all', 'Find all']],
    ['button', ['tag', 'button', 'FancyThing']],
    ['a[href="/x', ['id', 'x', 'y']],
  ])('has nothing for %s by %j', (selector, change) => {
    expect(described([step('locator', selector)], [rename(...change)])).toEqual([]);
  });
});

describe('combinations', () => {
  it('orders by the number of changes, then exact before partial', () => {
    const renames = [rename('text', 'Pay now', 'Buy now'), rename('class', 'card', 'tile')];
    const found = renamedLocators([step('locator', ':text("Pay") .card')], renames);
    expect(
      found.map(({ steps, wording, substitutions }) => [steps[0].arg, wording, substitutions.length]),
    ).toEqual([
      [':text("Pay") .tile', false, 1],
      [':text("Buy") .card', true, 1],
      [':text("Buy") .tile', true, 1],
    ]);
  });

  it('gives each substitution the stack and path of its own call', () => {
    const steps = [
      step('locator', 'li', { hasText: 'Tea' }, 1),
      step(
        'filter',
        undefined,
        { hasText: 'Tea', has: { steps: [step('getByTestId', 'pay', undefined, 3)] } },
        2,
      ),
      step('or', { steps: [step('getByRole', 'heading', { level: 2 }, 5)] }, undefined, 4),
    ];
    const renames = [
      rename('text', 'Tea', 'Chai'),
      rename('data-testid', 'pay', 'buy'),
      rename('tag', 'h2', 'h3'),
    ];
    const all = renamedLocators(steps, renames).at(-1);
    expect(all.renames).toEqual(renames);
    expect(
      all.substitutions.map(({ stack, path, before, after }) => [stack[0].line, path, before, after]),
    ).toEqual([
      [1, [1, 'hasText'], 'Tea', 'Chai'],
      [2, [0, 'hasText'], 'Tea', 'Chai'],
      [3, [0], 'pay', 'buy'],
      [5, [1, 'level'], '2', '3'],
    ]);
  });

  it('keeps the candidate that renames everything when there are too many', () => {
    const names = [...'abcdefgh'];
    const found = described(
      [step('locator', `.${names.join(' .')}`)],
      names.map((name) => rename('class', name, `${name}2`)),
    );
    expect([found.length, found.at(-1)]).toEqual([24, "locator('.a2 .b2 .c2 .d2 .e2 .f2 .g2 .h2')"]);
  });
});
