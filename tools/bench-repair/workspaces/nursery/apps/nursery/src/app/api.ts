import { useEffect, useState } from 'react';

export type Plant = { id: string; name: string; light: string; price: number; stock: number; care: string };

export async function call(method: string, path: string, body?: unknown) {
  const response = await fetch(`/api${path}`, { method, body: JSON.stringify(body) });
  const data = await response.json();
  if (!response.ok) throw new Error(data.error);
  return data;
}

export function useData<T>(path: string) {
  const [data, setData] = useState<T>();
  useEffect(() => {
    call('GET', path).then(setData);
  }, [path]);
  return data;
}

export function useTitle(title: string) {
  useEffect(() => {
    document.title = `${title} | Greenhouse`;
  }, [title]);
}
