import { describe, expect, it } from 'vitest';
import { rewordings } from './rewordings';

const rename = (before, after, slot = 'text') => ({ before, after, slot, file: 'app.tsx', line: 1 });
const textOf = (value) => (value instanceof RegExp ? { regex: value.source, flags: value.flags } : value);
const reworded = (text, renames) => rewordings(textOf(text), renames).map((found) => found.text);

const SHOWING = ['Showing ￼ of ￼ products', '￼ of ￼ items shown'];
const SEARCH = ['Search products...', 'Find items...'];
const ROUTE = ['/products/:id', '/catalog/:id', 'path'];

describe('rewordings', () => {
  it.each([
    ['Add to cart', ['Add to cart', 'Add to bag'], 'Add to bag'],
    ['Your cart is empty', ['cart', 'bag'], 'Your bag is empty'],
    ['HomeCartHelp', ['Cart', 'Bag'], 'HomeBagHelp'],
    ['\r\n  Add to\r\n\tcart\r\n', ['Add to cart', 'Add to bag'], '\r\n  Add to\r\n\tbag\r\n'],
    ['Café fermé', ['fermé', 'déjà fermé'], 'Café déjà fermé'],
    ['Price', ['Price', "$& $1 'cost'"], "$& $1 'cost'"],
    ['Free over $50', ['Free over $50', 'Free over $75'], 'Free over $75'],
    ['Search', SEARCH, 'Find'],
    ['search', SEARCH, 'find'],
    ['SEARCH PRODUCTS', SEARCH, 'FIND ITEMS'],
    ['Search product', SEARCH, 'Find items'],
    ['Sign In', ['Sign In now', 'Sign in now'], 'Sign in'],
    ['Proceed', ['Proceed to checkout', 'Go to checkout'], 'Go to checkout'],
    ['is empty', ['Your cart is empty', 'Your cart has nothing in it'], 'has nothing in it'],
    ['30 days', ['Returns within 30 days', 'Days to return: 30'], 'Days to return: 30'],
    ['Showing 3 of 10 products', SHOWING, '3 of 10 items shown'],
    ['10 products', SHOWING, '10 items shown'],
    ['Showing', SHOWING, 'items shown'],
    ['Hello, Ada Lovelace', ['Hello, ￼', 'Welcome back, ￼!'], 'Welcome back, Ada Lovelace!'],
    ['Hello, Ada', ['Hello, ￼! You have ￼ messages', 'Welcome, ￼! ￼ unread'], 'Welcome, Ada'],
    ['1 item', ['￼ item￼', '￼ product￼'], '1 product'],
    ['Total: $1,204.50', ['Total: ￼', 'Amount due: ￼'], 'Amount due: $1,204.50'],
    [/^Showing \d+ of (\d+) products$/, SHOWING, /^\d+ of (\d+) items shown$/],
    [/\d+ products/, SHOWING, /\d+ items shown/],
    [/add\s+to\s+cart/i, ['Add to cart', 'Add to Bag'], /add\s+to\s+bag/i],
    [/search.*products/i, SEARCH, /find.*items/i],
    [/^(Save|Cancel)$/, ['Save', 'Save (draft)?'], /^(Save \(draft\)\?|Cancel)$/],
    [/\d+ items?/, ['￼ items', '￼ products'], /\d+ products?/],
    [/\bCart\b/, ['Cart', 'Bag'], /\bBag\b/],
    ['**/products/*', ROUTE, '**/catalog/*'],
    ['http://localhost:4200/products/7?tab=1', ROUTE, 'http://localhost:4200/catalog/7?tab=1'],
    ['/products/7', ['products', 'catalog', 'string'], '/catalog/7'],
    ['**/checkout', ['/shop/checkout', '/shop/payment', 'href'], '**/payment'],
    [/\/products\/\d+$/, ROUTE, /\/catalog\/\d+$/],
    [/.*products/, ROUTE, /.*catalog/],
    ['btn btn-primary', ['btn-primary', 'btn-main', 'class'], 'btn btn-main'],
    ['カートに追加しました', ['カート', 'バッグ'], 'バッグに追加しました'],
    ['搜索', ['搜索商品', '查找商品'], '查找'],
    ['共3件商品', ['共￼件商品', '商品数：￼'], '商品数：3'],
  ])('turns %s by %j into %s', (text, change, expected) => {
    expect(reworded(text, [rename(...change)])).toEqual([textOf(expected)]);
  });

  it.each([
    ['Cartography', ['Cart', 'Bag']],
    ['My Cart', ['Cart', 'My Cart']],
    ['Search', ['Search products', 'Search items']],
    ['Search', ['Search products', 'Product search']],
    ['arch', SEARCH],
    ['to', ['Add to cart', 'Put in bag']],
    ['Free shipping', ['Order placed. Free shipping', 'Order placed.']],
    ['15 items', ['5 items', '5 products']],
    ['2.5 items', ['5 items', '6 items']],
    ['Total: $10', ['Total: ￼', 'Total']],
    ['Showing 3 of 10 products', ['Showing ￼ of ￼ products', '￼ items']],
    ['Showing 3', SHOWING],
    ['All products', SHOWING],
    [/^Search$/, SEARCH],
    [/^products/, SEARCH],
    [/sign in/i, ['Sign In', 'Sign in']],
    ['/products-old/7', ['/products', '/catalog', 'href']],
    ['http://products/list', ['/products', '/catalog', 'href']],
    ['/products', ['/api/products', '/api/items', 'string']],
    ['/users/1/posts/2/edit', ['/users/:id/edit', '/users/:id/change', 'path']],
    ['/products', ['products', 'items']],
    ['Products', ROUTE],
    ['Your cart is empty', ['cart', 'bag', 'class']],
    ['cart', ['add-to-cart', 'add-to-bag', 'string']],
    ['button', ['button', 'a', 'tag']],
  ])('has nothing for %s by %j', (text, change) => {
    expect(reworded(text, [rename(...change)])).toEqual([]);
  });

  it('combines renames, a value inside a template included', () => {
    const [status, pending] = [rename('Status: ￼', 'State: ￼'), rename('Pending', 'Waiting', 'string')];
    expect(rewordings('Status: Pending', [pending, status])).toEqual([
      { text: 'State: Waiting', renames: [status, pending] },
      { text: 'State: Pending', renames: [status] },
      { text: 'Status: Waiting', renames: [pending] },
    ]);
  });

  it('puts an exact match first, refused or not', () => {
    const exact = { ...rename('Add to cart', 'Remove'), refusal: 'the meaning changed' };
    expect(reworded('Add to cart', [rename('cart', 'bag'), exact])).toEqual(['Remove', 'Add to bag']);
  });

  it('keeps the fullest rewording when there are too many', () => {
    const words = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight'];
    const found = reworded(
      words.join(' '),
      words.map((word) => rename(word, word.toUpperCase())),
    );
    expect([found.length, found[0]]).toEqual([12, words.join(' ').toUpperCase()]);
  });
});
