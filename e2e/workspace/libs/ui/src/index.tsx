import { useState } from 'react';

export function Header({ title }: { title: string }) {
  const [user, setUser] = useState('');
  return (
    <header>
      <h1>{title}</h1>
      {user ? (
        <p data-testid="greeting">Hello, {user}</p>
      ) : (
        <button onClick={() => setUser('Ada')}>Sign in</button>
      )}
    </header>
  );
}
