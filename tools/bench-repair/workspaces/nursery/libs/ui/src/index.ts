export * from './lib/dialog';
export * from './lib/menu';
export * from './lib/money';
export * from './lib/stock-badge';
export * from './lib/tabs';
