import type { Product } from './catalogue';

export type Line = Product & { quantity: number };

export function Cart({ lines, onClear }: { lines: Line[]; onClear(): void }) {
  const total = lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
  return (
    <section>
      {lines.length === 0 && <p data-testid="cart-empty">Nothing here yet</p>}
      <p data-testid="cart-total">Total: ${total.toFixed(2)}</p>
      <button onClick={onClear}>Empty cart</button>
      <button onClick={() => setTimeout(onClear)}>Save cart for later</button>
    </section>
  );
}
