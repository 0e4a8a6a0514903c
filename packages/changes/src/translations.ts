import { HOLE } from '@stably/contracts';

const LOOKUP =
  /(?:\$|\b(?:i18n\.)?)t\(\s*(['"])([\w.:-]+)\1(?:[^()]|\([^()]*\))*\)|(['"])([\w.:-]+)\3\s*\|\s*(?:translate|transloco)\b/g;

export function isCatalogue(file: string): boolean {
  return /(^|\/)(locales?|i18n|lang|messages|translations?)\/.*\.json$/.test(file);
}

/** The texts of nested JSON catalogues by key. Of several languages, English wins. */
export function messagesIn(catalogues: { file: string; text: string }[]): Map<string, string> {
  const messages = new Map<string, string>();
  const add = (value: unknown, key: string): void => {
    if (typeof value === 'string') messages.set(key, value);
    else for (const [name, inner] of Object.entries(value ?? {})) add(inner, key ? `${key}.${name}` : name);
  };
  const isEnglish = ({ file }: { file: string }): number => Number(/(^|[/.])en([-_]\w+)?[/.]/.test(file));
  for (const { text } of catalogues.toSorted((a, b) => isEnglish(a) - isEnglish(b))) {
    try {
      add(JSON.parse(text.replace(/^\uFEFF/, '')), '');
    } catch {
      // A catalogue that does not parse translates nothing.
    }
  }
  return messages;
}

/** Source with each known `t('key')` written as the text that it shows. */
export function translated(source: string, messages: Map<string, string>): string {
  return source.replace(LOOKUP, (call, mark?: string, key?: string, pipeMark?: string, pipeKey?: string) => {
    const text = messages.get((key ?? pipeKey ?? '').replace(/^\w+:/, ''))?.replace(/\{+[^{}]*\}+/g, HOLE);
    const quote = text?.includes(mark ?? pipeMark ?? '') ? '`' : (mark ?? pipeMark);
    return text === undefined || /[\n\\`]/.test(text) ? call : `${quote}${text}${quote}`;
  });
}
