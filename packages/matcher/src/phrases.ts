import { HOLE, isPattern, type Text } from '@stably/contracts';
import type { Span, Splice } from './words';

/** A string, or one alternative of a regex, as plain words with HOLE for whatever is not literal. */
export interface Phrase {
  text: string;
  /** Where each character of `text` is written. */
  sources: Span[];
  anchoredStart: boolean;
  anchoredEnd: boolean;
}

const ATOM =
  /\((?:\?(?:<?[=!]|<[^>]*>|[a-z-]*:))?|\[(?:\\.|[^\]\\])*\]|\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|[pPu]\{[^}]*\}|k<[^>]*>|c.|.)|./suy;
const QUANTIFIER = /^(?:[*+?]|\{\d+,?\d*\})\??/;

export function phrasesOf(text: Text): Phrase[] {
  if (isPattern(text)) return alternatives(text.regex, 0).phrases;
  const atoms = [...text.matchAll(/\s+|\S/g)].map(({ 0: atom, index }) => ({
    start: index,
    end: index + atom.length,
    text: atom.trim() || ' ',
  }));
  return [phrase(atoms)];
}

/** The literal stretches of a phrase, between the wildcards of a regex or a glob. */
export function runsOf({ text, sources }: Phrase, wildcards: RegExp): Phrase[] {
  let offset = 0;
  return text.split(wildcards).map((run) => {
    const atoms = sources
      .slice(offset, offset + run.length)
      .map((span, at) => ({ ...span, text: run.charAt(at) }));
    offset += run.length + 1;
    return phrase(atoms);
  });
}

function phrase(atoms: Splice[], anchoredStart = false, anchoredEnd = false): Phrase {
  const visible = atoms.filter(({ text }) => text !== ' ');
  const kept = atoms.filter(
    ({ start }) => start >= (visible[0]?.start ?? 0) && start < (visible.at(-1)?.end ?? 0),
  );
  return {
    text: kept.map(({ text }) => text).join(''),
    sources: kept.flatMap(({ start, end, text }) => text.split('').map(() => ({ start, end }))),
    anchoredStart,
    anchoredEnd,
  };
}

/** Reads up to the end of the current group. A group is a hole in its phrase, and has phrases of its own. */
function alternatives(source: string, from: number): { phrases: Phrase[]; end: number } {
  const phrases: Phrase[] = [];
  let atoms: Splice[] = [];
  let anchors = '';
  for (let end = from; ;) {
    const start = end;
    ATOM.lastIndex = start;
    const atom = ATOM.exec(source)?.[0] ?? ')';
    end += atom.length;
    if (atom === '|' || atom === ')') {
      phrases.push(phrase(atoms, anchors.includes('^'), anchors.includes('$')));
      if (atom === ')') return { phrases, end };
      [atoms, anchors] = [[], ''];
    } else if (atom === '^' || atom === '$' || atom === '\\b') {
      anchors += atom;
    } else {
      if (atom.startsWith('(')) {
        const group = alternatives(source, end);
        phrases.push(...group.phrases);
        end = group.end;
      }
      const quantifier = QUANTIFIER.exec(source.slice(end))?.[0] ?? '';
      end += quantifier.length;
      atoms.push({ start, end, text: meaningOf(atom, quantifier) });
    }
  }
}

function meaningOf(atom: string, quantifier: string): string {
  if (/^(?:\s|\\s)$/.test(atom)) return ' ';
  // A bare dot is nearly always a full stop that nobody escaped.
  if (atom === '.') return quantifier ? HOLE : '.';
  if ((quantifier && quantifier !== '?') || /^[([]/.test(atom)) return HOLE;
  if (/^\\[ux][\da-f]+$/i.test(atom)) return String.fromCharCode(parseInt(atom.slice(2), 16));
  return /^\\\w/.test(atom) ? HOLE : atom.replace(/^\\/, '');
}
