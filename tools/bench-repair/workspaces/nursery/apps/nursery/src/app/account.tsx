import { useState } from 'react';
import { Tabs } from '@acme/ui';
import { call, useTitle } from './api';

export function Account() {
  useTitle('My account');
  const [nickname, setNickname] = useState('Sam');
  const [notice, setNotice] = useState('');
  const [addresses, setAddresses] = useState(['12 Mill Lane', '3 Harbour Row']);
  const forget = (address: string) => setAddresses(addresses.filter((other) => other !== address));

  async function save() {
    const profile = await call('PUT', '/profile', { nickname });
    setNotice(`Profile saved for ${profile.nickname}`);
  }

  const newsletter = <button onClick={() => setNotice('You are subscribed')}>Join the newsletter</button>;
  const details = (
    <section aria-label="Profile">
      <label htmlFor="nickname">Nickname</label>
      <input id="nickname" value={nickname} onChange={(event) => setNickname(event.target.value)} />
      <button onClick={save}>Save</button>
      {newsletter}
    </section>
  );
  const book = (
    <ul className="addresses">
      {addresses.map((address) => (
        <li key={address}>
          <span>{address}</span>
          <button aria-label={`Forget ${address}`} onClick={() => forget(address)}>
            ×
          </button>
        </li>
      ))}
    </ul>
  );
  return (
    <div>
      <h1>My account</h1>
      <Tabs panels={{ Details: details, Addresses: book }} />
      <p role="status">{notice}</p>
    </div>
  );
}
