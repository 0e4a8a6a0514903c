import { ref } from 'vue';
import de from './locales/de.json';
import en from './locales/en.json';

const catalogues: Record<string, Record<string, Record<string, string>>> = { en, de };
export const locale = ref('en');

export function t(key: string, values: Record<string, unknown> = {}) {
  const [group, name] = key.split('.');
  const message = catalogues[locale.value][group]?.[name] ?? key;
  return message.replace(/\{(\w+)\}/g, (_, field) => String(values[field]));
}
