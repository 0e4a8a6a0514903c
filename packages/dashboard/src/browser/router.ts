import { useEffect, useLayoutEffect, useState } from 'preact/hooks';

export function go(address: string, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', address);
  dispatchEvent(new PopStateEvent('popstate'));
  if (!replace) scrollTo(0, 0);
}

export function pathOf(kind: 'run' | 'job', id: string): string {
  return `/${kind}s/${encodeURIComponent(id)}`;
}

function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest('a');
  const isPlain = event.button === 0 && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!isPlain || link?.origin !== location.origin || link.target || link.hasAttribute('download')) return;
  if (link.hash) return;
  event.preventDefault();
  go(link.href, { replace: link.href === location.href });
}

export function useAddress(): URL {
  const [address, setAddress] = useState(location.href);
  useLayoutEffect(() => {
    const update = (): void => setAddress(location.href);
    addEventListener('popstate', update);
    addEventListener('click', followLink);
    return () => {
      removeEventListener('popstate', update);
      removeEventListener('click', followLink);
    };
  }, []);
  return new URL(address);
}

export function useTitle(title: string): void {
  useEffect(() => void (document.title = `${title} · stably`), [title]);
}
