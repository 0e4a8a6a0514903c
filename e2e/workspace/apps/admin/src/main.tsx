import { Header } from '@shop/ui';
import { createRoot } from 'react-dom/client';

createRoot(document.getElementById('root') as HTMLElement).render(
  <>
    <Header title="Back office" />
    <p className="open-orders">No open orders</p>
    <footer id="version">Admin</footer>
  </>,
);
