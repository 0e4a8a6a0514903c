import { slowRoute } from '../edits.mjs';

export default [
  {
    id: 'ho-green-copy-still-matches',
    app: 'desk',
    kind: 'green',
    history: 'committed',
    greenRun: true,
    title: 'answers a ticket',
    steps: `const ticket = new TicketPage(page);
      await ticket.open(1);
      await ticket.reply('A technician is coming');
      await expect(ticket.comments).toHaveCount(2);`,
    change: [
      ['en.json', 'Send reply', 'Send reply to customer'],
      ['en.json', '"Comment"', '"Your comment"'],
    ],
  },
  {
    id: 'ho-green-handles-a-failure-on-purpose',
    app: 'nursery',
    kind: 'green',
    history: 'branch',
    title: 'keeps the cart when the order fails',
    steps: `await page.route('**/api/orders', (route) => route.fulfill({ status: 500, json: { error: 'Down' } }));
      await openWithCart(page, '/checkout');
      await placeOrder(page, 'Ines Duarte', 'ines@example.test');
      await expect(page.getByRole('alert')).toContainText('could not place your order');
      await expect(page.getByTestId(testIds.cartCount)).toHaveText('3');`,
    change: [
      ['checkout.tsx', '} catch {', '} catch (failure) {\n      console.error(failure);'],
      [
        'checkout.tsx',
        'We could not place your order',
        'Sorry, we could not place your order. Please try again.',
      ],
    ],
  },
  {
    id: 'ho-green-polls-through-a-slow-list',
    app: 'nursery',
    kind: 'green',
    history: 'buried',
    greenRun: true,
    title: 'cannot sell what is out of stock',
    steps: `const catalogue = new CataloguePage(page);
      await page.goto('/');
      await expect(async () => expect(await catalogue.cards.count()).toBe(4)).toPass({ timeout: 4000 });
      await expect(page.getByTestId('plant-ivy').getByRole('button')).toBeDisabled();`,
    change: [
      slowRoute('return plants;', 600),
      ['catalogue.tsx', 'Add to cart', "{plant.stock ? 'Add to cart' : 'Sold out'}"],
    ],
  },
];
