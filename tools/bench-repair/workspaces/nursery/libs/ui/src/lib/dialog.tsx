import type { ReactNode } from 'react';

export function Dialog({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="backdrop">
      <div role="dialog" aria-modal="true" aria-label={title}>
        <h2>{title}</h2>
        {children}
      </div>
    </div>
  );
}
