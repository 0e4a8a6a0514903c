import { useState } from 'react';
import { useParams } from 'react-router-dom';
import { money, StockBadge, Tabs } from '@acme/ui';
import { useData, useTitle, type Plant } from './api';
import { addPlant } from './basket';

export function PlantPage() {
  const plant = useData<Plant>(`/plants/${useParams().id}`);
  const [amount, setAmount] = useState(1);
  const [saved, setSaved] = useState(false);
  useTitle(plant?.name ?? 'Plant');
  if (!plant) return <h1>Loading…</h1>;

  const overview = <p className="light">Grows best in {plant.light}</p>;
  const care = <p className="care">{plant.care}</p>;
  return (
    <article>
      <h1>{plant.name}</h1>
      <p id="unit-price">{money(plant.price)}</p>
      <StockBadge count={plant.stock} />
      <label htmlFor="amount">Quantity</label>
      <input id="amount" type="number" value={amount} onChange={(event) => setAmount(+event.target.value)} />
      <button onClick={() => addPlant(plant, amount)}>Add to cart</button>
      <button aria-pressed={saved} title="Save for later" onClick={() => setSaved(!saved)}>
        ♥
      </button>
      <Tabs panels={{ Overview: overview, Care: care }} />
    </article>
  );
}
