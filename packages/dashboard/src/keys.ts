import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';

function isSame(given: string, wanted: string): boolean {
  const hash = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(hash(given), hash(wanted));
}

/** `cookie` and `page` are the two halves of a browser's session. */
type Purpose = 'cookie' | 'page' | 'viewer' | `file ${string}`;

/** The tokens that open a dashboard, and the narrower keys that it hands out. Those end with the process. */
export class Keys {
  /** For the printed link, so that a key from the environment is never shown. */
  readonly token = randomBytes(24).toString('hex');
  readonly #secret = randomBytes(32);

  constructor(private readonly apiKey?: string) {}

  accepts(token: string): boolean {
    return [this.token, this.apiKey].some((known) => known && isSame(token, known));
  }

  for(purpose: Purpose): string {
    return createHmac('sha256', this.#secret).update(purpose).digest('hex').slice(0, 40);
  }

  opens(purpose: Purpose, key = ''): boolean {
    return isSame(key, this.for(purpose));
  }
}
