import { useState, type FormEvent } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { call, useTitle } from './api';
import { setLines, useLines } from './basket';

export function Checkout() {
  useTitle('Checkout');
  const lines = useLines();
  const navigate = useNavigate();
  const [error, setError] = useState('');

  async function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    if (!fields.name) return setError('Enter your name');
    if (!fields.email.includes('@')) return setError('Enter a valid email address');
    try {
      const { reference } = await call('POST', '/orders', { ...fields, lines });
      setLines([]);
      navigate(`/thanks/${reference}`);
    } catch {
      setError('We could not place your order');
    }
  }

  return (
    <form onSubmit={submit}>
      <h1>Checkout</h1>
      <label htmlFor="name">Full name</label>
      <input id="name" name="name" />
      <label htmlFor="email">Email</label>
      <input id="email" name="email" />
      <fieldset>
        <legend>Delivery</legend>
        <label>
          <input type="radio" name="delivery" value="home" defaultChecked /> To my door
        </label>
        <label>
          <input type="radio" name="delivery" value="shop" /> Collect in store
        </label>
      </fieldset>
      {error && <p role="alert">{error}</p>}
      <button type="submit">Place order</button>
    </form>
  );
}

export function Confirmation() {
  const { reference } = useParams();
  return (
    <section>
      <h1>Thanks for your order</h1>
      <p className="reference">Your reference is {reference}</p>
    </section>
  );
}
