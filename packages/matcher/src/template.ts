import { HOLE } from '@stably/contracts';
import { fold, weight, wordAround, wordsIn, type Reading, type Span, type Splice } from './words';

/** Where the template's literal parts are, if the text is the template with its holes filled. */
export function fillOf(text: string, template: string): Span[] | undefined {
  const parts = template.split(HOLE);
  if (!parts.join('').trim()) return undefined;
  const spans: Span[] = [];
  for (const [index, part] of parts.entries()) {
    const from = spans.at(-1)?.end ?? 0;
    const start = index === parts.length - 1 ? text.length - part.length : text.indexOf(part, from);
    if (start < from || (index === 0 && start > 0) || !text.startsWith(part, start)) return undefined;
    spans.push({ start, end: start + part.length });
  }
  return spans;
}

/**
 * The ways to reword a text that is `before`, or holds it. Only literal parts are replaced, so the test's own
 * values stay where they are.
 */
export function rewordTemplate(text: string, before: string, after: string, reading: Reading): Splice[][] {
  const parts = after.split(HOLE);
  if (parts.length !== before.split(HOLE).length) return [];
  const outdated = occurrences(text, before, reading);
  const current =
    outdated.length > 0 && after.length > before.length ? occurrences(text, after, reading) : [];
  return outdated
    .filter((spans) => !current.some((others) => covers(others, spans)))
    .map((spans) => spans.map((span, index) => ({ ...span, text: parts[index] ?? '' })));
}

function covers(outer: Span[], inner: Span[]): boolean {
  return inner.every(
    (span) =>
      span.start === span.end || outer.some(({ start, end }) => start <= span.start && span.end <= end),
  );
}

function occurrences(text: string, template: string, reading: Reading): Span[][] {
  const [haystack, needle] = reading.ignoreCase ? [fold(text), fold(template)] : [text, template];
  const whole = fillOf(haystack, needle);
  const found = whole ? [whole] : [];
  const parts = needle.split(HOLE);
  if (reading.within && parts.every((part) => haystack.includes(part)) && weight(needle) > 0) {
    found.push(...partsWithin(haystack, parts, wordsIn(text, reading.unit)));
  }
  return reading.unit === 'segment' ? found.filter((spans) => !skipsSegments(text, spans)) : found;
}

function skipsSegments(text: string, spans: Span[]): boolean {
  const literal = spans.filter(({ start, end }) => end > start);
  return literal.slice(1).some(({ start }, index) => text.slice(literal[index]?.end, start).includes('/'));
}

function partsWithin(text: string, parts: string[], words: Splice[]): Span[][] {
  const found: Span[][] = [];
  const opens = parts[0] === '';
  const closes = parts.at(-1) === '';
  const inner = parts.slice(opens ? 1 : 0, closes ? -1 : undefined);
  for (let from = 0; ;) {
    const spans: Span[] = [];
    for (const [index, part] of inner.entries()) {
      const cutsWord = (start: number): boolean =>
        (index === 0 && !opens && !!wordAround(words, start)) ||
        (index === inner.length - 1 && !closes && !!wordAround(words, start + part.length));
      let start = text.indexOf(part, from);
      while (start >= 0 && cutsWord(start)) start = text.indexOf(part, start + 1);
      if (start < 0) return found;
      from = start + part.length;
      spans.push({ start, end: from });
    }
    // Nothing marks the far end of a value at the template's edge: it is one number, or else all that is left.
    if (opens) {
      const start = Math.max(0, text.slice(0, spans[0]?.start).search(/(?<!\S)\S*\d\S*$/));
      spans.unshift({ start, end: start });
    }
    if (closes) {
      const end = from + (/^\S*\d/.exec(text.slice(from))?.[0].length ?? text.length - from);
      spans.push({ start: end, end });
    }
    found.push(spans);
  }
}
