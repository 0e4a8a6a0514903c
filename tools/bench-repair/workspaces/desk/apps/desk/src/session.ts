import { ref } from 'vue';

export const user = ref(JSON.parse(localStorage.getItem('user') ?? 'null'));
export const toast = ref('');

export async function api(path: string, body?: unknown) {
  const response = await fetch(`/api${path}`, { method: body ? 'POST' : 'GET', body: JSON.stringify(body) });
  const data = await response.json();
  if (!response.ok) throw new Error(response.status === 500 ? 'unknown' : data.error);
  return data;
}

export function setUser(next: unknown) {
  user.value = next;
  localStorage.setItem('user', JSON.stringify(next));
}
