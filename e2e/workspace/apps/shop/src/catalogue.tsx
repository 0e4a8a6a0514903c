import { useState } from 'react';

export interface Product {
  name: string;
  price: number;
}

const PRODUCTS: Product[] = [
  { name: 'Teapot', price: 24 },
  { name: 'Mug', price: 8.5 },
];

export function Catalogue({ onAdd }: { onAdd(product: Product): void }) {
  const [query, setQuery] = useState('');
  return (
    <section>
      <input placeholder="Search products" value={query} onChange={(event) => setQuery(event.target.value)} />
      <ul>
        {PRODUCTS.filter(({ name }) => name.includes(query)).map((product) => (
          <li className="product-card" key={product.name}>
            {product.name}
            <button onClick={() => onAdd(product)}>Add to cart</button>
          </li>
        ))}
      </ul>
    </section>
  );
}
