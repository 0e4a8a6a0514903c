import { useState } from 'react';
import { Link } from 'react-router-dom';
import { money } from '@acme/ui';
import { useData, useTitle, type Plant } from './api';
import { addPlant } from './basket';

export function Catalogue() {
  useTitle('Our plants');
  const plants = useData<Plant[]>('/plants') ?? [];
  const [query, setQuery] = useState('');
  const [order, setOrder] = useState('featured');
  const [shadeOnly, setShadeOnly] = useState(false);
  const search = (text: string) => setQuery(text);
  const shown = plants
    .filter((plant) => plant.name.toLowerCase().includes(query.toLowerCase()))
    .filter((plant) => !shadeOnly || plant.light === 'shade');
  if (order === 'price') shown.sort((a, b) => a.price - b.price);

  return (
    <section className="catalogue">
      <h1>Our plants</h1>
      <input type="search" placeholder="Search plants" onChange={(event) => search(event.target.value)} />
      <select aria-label="Sort by" onChange={(event) => setOrder(event.target.value)}>
        <option value="featured">Featured</option>
        <option value="price">Cheapest first</option>
      </select>
      <label>
        <input type="checkbox" onChange={(event) => setShadeOnly(event.target.checked)} />
        Likes shade
      </label>
      <p className="result-count">
        Showing {shown.length} of {plants.length} plants
      </p>
      <ul className="plants">
        {shown.map((plant) => (
          <li key={plant.id} className="plant-card" data-testid={`plant-${plant.id}`}>
            <h2>
              <Link to={`/plants/${plant.id}`}>{plant.name}</Link>
            </h2>
            <span className="price">{money(plant.price)}</span>
            <button disabled={plant.stock === 0} onClick={() => addPlant(plant)}>
              Add to cart
            </button>
          </li>
        ))}
      </ul>
      {plants.length > 0 && shown.length === 0 && <p className="empty">No plants match your search</p>}
    </section>
  );
}
