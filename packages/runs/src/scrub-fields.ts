import { looksSecret, MASK } from '@stably/workspace';

/** A cookie such as `theme=dark` is hidden where it stands, but its value is no secret anywhere else. */
const SHORTEST_ELSEWHERE = 8;
/** Everything below these is secret, but for the words that say what it is. */
const VAULT =
  /^(cookies|storageState|(local|session)Storage|indexedDB|extraHTTPHeaders|httpCredentials|clientCertificates)$/;
const LABEL = /^(name|domain|path|origin|sameSite|send)$/;
const PASSWORD = /passw|pwd|passphrase/i;

type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function parseJson(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Masks the values that their place shows to be secret, and keeps them, to be looked for everywhere else. */
export class SecretFields {
  readonly found = new Set<string>();

  /** `secret` names the secret that the value is a part of. */
  mask(value: unknown, secret?: string): unknown {
    if (typeof value === 'string') return secret ? this.take(value, secret) : this.maskText(value);
    if (Array.isArray(value)) return value.map((item) => this.mask(item, secret));
    if (!isFields(value)) return value;
    // Headers and form fields are `{ name, value }`, and the arguments of `evaluate` are `{ k, v }`.
    const named = value['name'] ?? value['k'];
    const nameOf = (key: string): string => {
      if (/^(value|v|__playwright_value_)$/.test(key) && isPasswordField(value)) return 'password';
      return /^(value|v|content|__playwright_value_)$/.test(key) && typeof named === 'string' ? named : key;
    };
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => {
        const name = nameOf(key);
        if (secret && LABEL.test(key) && typeof item === 'string') return [key, item];
        return [key, this.mask(item, isSecret(name) ? name : secret)];
      }),
    );
  }

  /** Text may itself be JSON or a posted form. It is rewritten only if it holds a secret. */
  maskText(text: string): string {
    const parsed = parseJson(text);
    if (parsed) {
      const masked = JSON.stringify(this.mask(parsed));
      return masked === JSON.stringify(parsed) ? text : masked;
    }
    const field = (whole: string, before: string, name: string, value: string): string =>
      isSecret(name) ? before + this.take(value, name) : whole;
    if (text.startsWith('--')) return text.replace(/(; name="([^"\r\n]*)"\r\n\r\n)([^\r]*)/g, field);
    if (!/^[\w.%[\]-]+=\S*$/.test(text)) return text;
    return text.replace(/((?:^|&)([^=&]*)=)([^&]*)/g, (whole, before: string, name: string) =>
      field(whole, before, name, [...new URLSearchParams(whole).values()].join('')),
    );
  }

  take(value: string, name: string): string {
    if (!value || value === MASK) return value;
    this.maskText(value);
    const parts = /cookie/i.test(name)
      ? value.split(/[;\n]/, /^set-/i.test(name) ? 1 : undefined).map((pair) => pair.replace(/^[^=]*=/, ''))
      : [value.replace(/^(bearer|basic|token) /i, '')];
    for (const part of [value, ...parts])
      if (part.length >= SHORTEST_ELSEWHERE || PASSWORD.test(name)) this.found.add(part);
    return MASK;
  }
}

function isPasswordField({ type, autocomplete }: Fields): boolean {
  return [type, autocomplete].some((word) => typeof word === 'string' && PASSWORD.test(word));
}

function isSecret(name: string): boolean {
  return name !== 'key' && (VAULT.test(name) || /csrf|xsrf|jwt/i.test(name) || looksSecret(name));
}
