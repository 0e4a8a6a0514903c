import { useState, type ReactNode } from 'react';

export function Tabs({ panels }: { panels: Record<string, ReactNode> }) {
  const names = Object.keys(panels);
  const [current, setCurrent] = useState(names[0]);
  return (
    <div>
      <div role="tablist">
        {names.map((name) => (
          <button key={name} role="tab" aria-selected={name === current} onClick={() => setCurrent(name)}>
            {name}
          </button>
        ))}
      </div>
      <div role="tabpanel">{panels[current]}</div>
    </div>
  );
}
