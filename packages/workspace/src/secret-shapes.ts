interface Shape {
  /** Its group is the secret. To stay linear, a part that can fail is bounded or starts only once in a word. */
  pattern: RegExp;
  /** Tells a secret from prose or code of the same shape. */
  confirm?: (secret: string) => boolean;
}

const isNoWord = (secret: string): boolean =>
  secret.length >= 20 || (secret.length >= 8 && /\d/.test(secret));
const isNoCode = (secret: string): boolean => !/\$\{|^[*.\\(]/.test(secret);
const isLogin = (secret: string): boolean =>
  /^[ -9;-~]+:[ -~]{2,}$/.test(Buffer.from(secret, 'base64').toString());
const isLong = (secret: string): boolean => secret.length >= 16;

const SHAPES: Shape[] = [
  { pattern: /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$))/g },
  { pattern: /(?<![\w-])(eyJ[\w-]+\.[\w-]+\.[\w-]*)/g },
  { pattern: /\bauthorization[\\"' :=]{1,8}(?:bearer|basic|token) ([\w.~+/=-]+)/gi },
  { pattern: /\bbearer ([\w.~+/=-]+)/gi, confirm: isNoWord },
  { pattern: /\bBasic ([A-Za-z\d+/]+=*)/g, confirm: isLogin },
  {
    pattern: /\b(?:authorization|api-key|x-[a-z-]{0,30}(?:token|secret))\\?["']?:[\\"' ]{0,4}([\w~+/=-]+)/gi,
    confirm: isNoWord,
  },
  { pattern: /\bcookie: {0,4}([\w.%-]{1,200}=.*)/gi },
  { pattern: /\bcookie\\?["']?: {0,4}\\?["']([\w.%-]{1,200}=(?:[^"'\n]|(?<=\\)")*)/gi, confirm: isNoCode },
  { pattern: /:\/\/[^\s/:@"'`]{0,256}:([^\s/"'`]{1,256})@/g, confirm: isNoCode },
  { pattern: /:\/\/([\w-]{16,256})@/g },
  {
    pattern:
      /[?&#][\w.-]{0,30}(?:token|secret|password|passwd|pwd|api[_-]?key|signature|credential|session_?id)=([^\s&#"'`<>)]+)/gi,
    confirm: isNoCode,
  },
  { pattern: /[?&#](?:key|sig|code|auth|jwt|sid|session)=([\w.~%+/=-]+)/gi, confirm: isLong },
  {
    pattern:
      /(?<![\w-])((?:gh[pousr]_|github_pat_|glpat-|npm_|sk-|[sr]k_(?:live|test)_|whsec_|xox[abeprs]-|AIza|ya29\.|SG\.|hf_)[\w-]+(?:\.[\w-]{20}[\w-]*)?)/g,
    confirm: (secret) => secret.length >= 20 && /[A-Z]|[a-z\d]{16}/.test(secret),
  },
  { pattern: /\b((?:AKIA|ASIA)[A-Z\d]{16})\b/g },
];

/** The `[start, end)` of everything that looks like a secret, whatever its value. */
export function rangesByShape(text: string): [number, number][] {
  return SHAPES.flatMap(({ pattern, confirm }) =>
    [...text.matchAll(pattern)].flatMap((match): [number, number][] => {
      const [whole, secret = ''] = match;
      const start = match.index + whole.lastIndexOf(secret);
      return (confirm?.(secret) ?? true) ? [[start, start + secret.length]] : [];
    }),
  );
}
