import { showText, type Finding } from '@stably/contracts';

export interface Values {
  expected: string;
  received: string;
}

const FAILING =
  /\b(error|fail(ed|ure)?|wrong|unable|could ?n[o']t|cannot|denied|forbidden|unauthori[sz]ed|not found)\b/i;
const BROKEN = /\b(undefined|NaN|null)\b|\[object Object\]|Invalid Date/;
const MESSAGE_KEY =
  /^"(?:[a-z]\w*(?:[.:][a-z]\w*)+|[A-Z]+(?:[._][A-Z]+)+)"$|missing translation|translation missing/;

export function valuesOf(finding: Finding | undefined, message: string): Values | undefined {
  if (finding && finding.kind !== 'mismatch' && finding.kind !== 'race') return undefined;
  const quoted = (label: string): string | undefined =>
    new RegExp(`^${label}(?: \\w+)?: +(.*)$`, 'm').exec(message)?.[1];
  const expected = finding?.expected?.map(showText).join(', ') ?? quoted('Expected');
  const received =
    finding?.expected && finding.received !== undefined
      ? JSON.stringify(finding.received)
      : quoted('Received');
  return expected !== undefined && received !== undefined ? { expected, received } : undefined;
}

/** The words are the same and the figures are not: a computed value went wrong. */
export function differInNumbers({ expected, received }: Values): boolean {
  const words = (text: string): string => text.replace(/^"|"$|^[<>]=? /g, '').replace(/-?\d[\d.,]*/g, '0');
  return /\d/.test(expected) && expected !== received && words(received).includes(words(expected));
}

/** The app shows what no one meant it to: an error, a value that is none, or a message's key. */
export function looksBroken({ expected, received }: Values): boolean {
  const isShown = received.startsWith('"') && received.length < 300;
  return (
    isShown && [FAILING, BROKEN, MESSAGE_KEY].some((sign) => sign.test(received) && !sign.test(expected))
  );
}
