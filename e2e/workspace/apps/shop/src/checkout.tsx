import { useState } from 'react';

export function Checkout() {
  const [email, setEmail] = useState('');
  const [placed, setPlaced] = useState(false);
  if (placed) return <p role="status">Thanks for your order, {email}</p>;
  return (
    <form>
      <label>
        Email address
        <input type="email" value={email} onChange={(event) => setEmail(event.target.value)} />
      </label>
      <button id="place-order" type="button" onClick={() => setPlaced(true)}>
        Place order
      </button>
    </form>
  );
}
