import { createElement } from 'react';

customElements.define(
  'stock-badge',
  class extends HTMLElement {
    connectedCallback() {
      const count = this.getAttribute('count');
      this.attachShadow({ mode: 'open' }).innerHTML = `<p class="stock"><b>${count}</b> in stock</p>`;
    }
  },
);

export const StockBadge = ({ count }: { count: number }) => createElement('stock-badge', { count });
