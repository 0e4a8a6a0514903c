export const TEST_IDS = { total: 'cart-total', empty: 'cart-empty' } as const;
