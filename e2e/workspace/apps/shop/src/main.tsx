import { Header } from '@shop/ui';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { Cart, type Line } from './cart';
import { Catalogue, type Product } from './catalogue';
import { Checkout } from './checkout';

function Shop() {
  const [lines, setLines] = useState<Line[]>([]);
  const add = (product: Product) => {
    const quantity = (lines.find(({ name }) => name === product.name)?.quantity ?? 0) + 1;
    setLines([...lines.filter(({ name }) => name !== product.name), { ...product, quantity }]);
  };
  return (
    <>
      <Header title="Corner shop" />
      <Catalogue onAdd={add} />
      <Cart lines={lines} onClear={() => setLines([])} />
      {lines.length > 0 && <Checkout />}
      <footer id="version">Shop</footer>
    </>
  );
}

createRoot(document.getElementById('root') as HTMLElement).render(<Shop />);
