import { Link, NavLink, Route, Routes } from 'react-router-dom';
import { Account } from './account';
import { useLines } from './basket';
import { Cart } from './cart';
import { Catalogue } from './catalogue';
import { Checkout, Confirmation } from './checkout';
import { Help } from './help';
import { PlantPage } from './plant-page';

export default function App() {
  const count = useLines().reduce((sum, line) => sum + line.quantity, 0);
  return (
    <>
      <header>
        <nav aria-label="Main">
          <NavLink to="/">Plants</NavLink>
          <NavLink to="/cart">Cart</NavLink>
          <NavLink to="/account">My account</NavLink>
          <NavLink to="/help">Help</NavLink>
        </nav>
        <span data-testid="cart-count">{count}</span>
      </header>
      <main>
        <Routes>
          <Route path="/" element={<Catalogue />} />
          <Route path="/plants/:id" element={<PlantPage />} />
          <Route path="/cart" element={<Cart />} />
          <Route path="/checkout" element={<Checkout />} />
          <Route path="/thanks/:reference" element={<Confirmation />} />
          <Route path="/account" element={<Account />} />
          <Route path="/help" element={<Help />} />
          <Route path="*" element={<h1>Page not found</h1>} />
        </Routes>
      </main>
      <footer>
        <Link to="/help">Delivery and returns</Link>
      </footer>
    </>
  );
}
