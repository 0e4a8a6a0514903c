import { escapeRegExp } from '@stably/contracts';
import { diffArrays } from 'diff';
import type { Piece } from './shapes';

interface Span extends Piece {
  start: number;
  end: number;
}

interface Hunk {
  start: number;
  end: number;
  added: string;
}

/** Words, humps and whole numbers, so that `12` turning into `123` or `-12` is a change of the number. */
const TOKEN = /(?:(?<![\p{L}\d])-)?\d+(?:[.,]\d+)*|\p{Lu}?[\p{Ll}\p{M}]+|\p{Lu}+(?!\p{Ll})|./gsu;

/** The text of each piece in `value`, or undefined where the pieces cannot make it. */
export function split(pieces: Piece[], value: string, greed: 'greedy' | 'lazy'): string[] | undefined {
  const hole = greed === 'lazy' ? '.*?' : '.*';
  const groups = pieces.map(({ text }) => `(${text === undefined ? hole : escapeRegExp(text)})`);
  return new RegExp(`^${groups.join('')}$`, 's').exec(value)?.slice(1);
}

function hunksOf(before: string[], after: string[], offset: number): Hunk[] {
  const hunks: Hunk[] = [];
  let end = offset;
  for (const change of diffArrays(before, after)) {
    const text = change.value.join('');
    const start = end;
    if (!change.added) end += text.length;
    if (!change.added && !change.removed) continue;
    const open = hunks.at(-1)?.end === start ? hunks.pop() : undefined;
    hunks.push({ start: open?.start ?? start, end, added: (open?.added ?? '') + (change.added ? text : '') });
  }
  return hunks;
}

/** One hunk where a single piece holds every change, so that chance likenesses do not spread it. */
function changesOf(spans: Span[], before: string, after: string): Hunk[] {
  const old = [...(before.match(TOKEN) ?? [])];
  const now = [...(after.match(TOKEN) ?? [])];
  let start = 0;
  while (old.length > 0 && old[0] === now[0]) {
    start += old.shift()?.length ?? 0;
    now.shift();
  }
  while (old.length > 0 && old.at(-1) === now.at(-1)) {
    old.pop();
    now.pop();
  }
  const whole = { start, end: start + old.join('').length, added: now.join('') };
  return spans.some((span) => holds(span, whole)) ? [whole] : hunksOf(old, now, start);
}

function holds(span: Span, hunk: Hunk): boolean {
  return span.start <= hunk.start && hunk.end <= span.end;
}

/** Narrows a hunk in a word that is made of several pieces, as `items` is in `${noun}s`. */
function narrowed(spans: Span[], before: string, hunk: Hunk): Hunk {
  const { start, end, added } = hunk;
  const borders = spans.map((span) => span.end).filter((border) => start < border && border < end);
  const [first, last] = [borders[0], borders.at(-1)];
  if (first === undefined || last === undefined) return hunk;
  const isCut = (offset: number): boolean => !/^\d\d/.test(added.slice(Math.max(offset - 1, 0)));
  if (added.startsWith(before.slice(start, first)) && isCut(first - start)) {
    return narrowed(spans, before, { start: first, end, added: added.slice(first - start) });
  }
  const kept = added.length - (end - last);
  if (added.endsWith(before.slice(last, end)) && isCut(kept)) {
    return narrowed(spans, before, { start, end: last, added: added.slice(0, kept) });
  }
  return hunk;
}

/**
 * Text added at the edge of a value belongs to the template (`Welcome, ${name}!`), unless the template only
 * wraps the value in selector syntax (`[data-testid="${id}"]`).
 */
function ownerOf(spans: Span[], before: string, hunk: Hunk): Span | undefined {
  const holders = spans.filter((span) => holds(span, hunk));
  const value = holders.find((span) => !span.isFrame);
  const frame = holders.find((span) => span.isFrame);
  if (!value || !frame) return value ?? frame;
  const lead = before.slice(0, value.start);
  if (/[#.]$/.test(lead)) return /^[\w-]+$/.test(hunk.added) ? value : frame;
  return /["'=^]$/.test(lead) && !/["'[\]>$]/.test(hunk.added) ? value : frame;
}

/** The new text of each piece, given their `texts` now. Undefined where a change lies in no one piece. */
export function realign(pieces: Piece[], texts: string[], after: string): string[] | undefined {
  const before = texts.join('');
  let end = 0;
  const spans = pieces.map((piece, i) => ({ ...piece, start: end, end: (end += texts[i]?.length ?? 0) }));
  const hunks = changesOf(spans, before, after).map((hunk) => narrowed(spans, before, hunk));
  const owners = hunks.map((hunk) => ownerOf(spans, before, hunk));
  if (owners.includes(undefined)) return undefined;
  return spans.map((span) =>
    hunks
      .filter((_, i) => owners[i] === span)
      .reduceRight(
        (text, hunk) =>
          text.slice(0, hunk.start - span.start) + hunk.added + text.slice(hunk.end - span.start),
        before.slice(span.start, span.end),
      ),
  );
}
