import { useTitle } from './api';

export function Help() {
  useTitle('Help');
  return (
    <section>
      <h1>How can we help?</h1>
      <details>
        <summary>Can I return a plant?</summary>
        <p>Return any plant within 30 days.</p>
      </details>
      <a href="mailto:hello@greenhouse.test">Write to us</a>
      <iframe id="gift-card" title="Gift card balance" src="/gift-card.html" />
    </section>
  );
}
