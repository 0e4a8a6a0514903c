import { useState } from 'react';
import { Link } from 'react-router-dom';
import { money } from '@acme/ui';
import { call, useTitle } from './api';
import { removeLine, setLines, useLines } from './basket';

const DELIVERY = 5;

export function Cart() {
  useTitle('Your cart');
  const lines = useLines();
  const [code, setCode] = useState('');
  const [percent, setPercent] = useState(0);
  const [error, setError] = useState('');
  const subtotal = lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
  const total = subtotal * (1 - percent / 100) + DELIVERY;

  async function applyCoupon() {
    try {
      setPercent((await call('POST', '/coupons', { code })).percent);
    } catch (failure) {
      setError((failure as Error).message);
    }
  }

  if (lines.length === 0) return <p className="empty">Your cart is empty</p>;
  return (
    <section>
      <h1>Your cart</h1>
      <table>
        <tbody>
          {lines.map((line) => (
            <tr key={line.id}>
              <td>{line.name}</td>
              <td>{line.quantity}</td>
              <td>{money(line.price * line.quantity)}</td>
              <td>
                <button onClick={() => removeLine(line.id)}>Remove</button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <button onClick={() => setLines([])}>Empty cart</button>
      <div className="coupon" data-testid="coupon">
        <input aria-label="Coupon code" onChange={(event) => setCode(event.target.value)} />
        <button onClick={applyCoupon}>Apply</button>
      </div>
      {error && <p role="alert">{error}</p>}
      <div className="summary">
        <p className="delivery">Delivery: {money(DELIVERY)}</p>
        <strong data-testid="cart-total">{money(total)}</strong>
      </div>
      <Link to="/checkout">Go to checkout</Link>
    </section>
  );
}
