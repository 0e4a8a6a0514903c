import { useSyncExternalStore } from 'react';
import type { Plant } from './api';

export type Line = { id: string; name: string; price: number; quantity: number };

let lines: Line[] = JSON.parse(localStorage.getItem('basket') ?? '[]');
const listeners = new Set<() => void>();

export function setLines(next: Line[]) {
  lines = next;
  localStorage.setItem('basket', JSON.stringify(next));
  listeners.forEach((listener) => listener());
}

export function addPlant({ id, name, price }: Plant, amount = 1) {
  const quantity = (lines.find((line) => line.id === id)?.quantity ?? 0) + amount;
  setLines([...lines.filter((line) => line.id !== id), { id, name, price, quantity }]);
}

export const removeLine = (id: string) => setLines(lines.filter((line) => line.id !== id));

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useLines = () => useSyncExternalStore(subscribe, () => lines);
