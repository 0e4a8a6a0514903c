import { plural } from '@stably/contracts';
import { diffArrays } from 'diff';
import { clip } from './fitting';
import { html, type Html } from './html';

const LINES_SHOWN = 200;
const LONGEST_LINE = 1000;
const MOST_CHANGED_WORDS = 60;

interface Line {
  sign: string;
  number?: number;
  text: string;
}

/** By hand, because redaction can leave a hunk with fewer lines than its header says. */
function linesOf(diff: string): Line[] {
  const texts = diff.replace(/\r?\n$/, '').split(/\r?\n/);
  const isHeader = (at: number): boolean =>
    /^--- "?a\//.test(texts[at] ?? '') && /^\+\+\+ "?b\//.test(texts[at + 1] ?? '');
  let next = 1;
  return texts.flatMap((text, at): Line[] => {
    if (isHeader(at) || text.startsWith('\\')) return [];
    if (isHeader(at - 1)) return [{ sign: 'file', text: text.replace(/^\+\+\+ ("?)b\//, '$1').trim() }];
    const start = /^@@ -\S+ \+(\d+)/.exec(text)?.[1];
    if (start) {
      next = Number(start);
      return at === 0 || isHeader(at - 2) ? [] : [{ sign: 'gap', text: '' }];
    }
    const sign = text.charAt(0);
    return [{ sign, number: sign === '-' ? undefined : next++, text: text.slice(1).replace(/^\uFEFF/, '') }];
  });
}

/** Deep indentation would push the change out of a narrow column. */
function outdented(lines: Line[]): Line[] {
  const isCode = ({ sign, text }: Line): boolean => sign !== 'file' && /\S/.test(text);
  const indent = Math.min(...lines.filter(isCode).map(({ text }) => text.search(/\S/)));
  return lines.map((line) =>
    isCode(line) ? { ...line, text: clip(line.text.slice(indent), LONGEST_LINE) } : line,
  );
}

/** The lines of a replaced run, with the words that differ marked. */
function marked(removed: Line[], added: Line[]): Map<Line, Html> {
  const wordsOf = (lines: Line[]): string[] =>
    lines.flatMap(({ text }) => [...(text.match(/[\p{L}\p{M}\p{N}_]+|\s+|[^]/gu) ?? []), '\n']);
  const changes = diffArrays(wordsOf(removed), wordsOf(added), { maxEditLength: MOST_CHANGED_WORDS });
  const result = new Map<Line, Html>();
  for (const lines of changes ? [removed, added] : []) {
    let at = 0;
    for (const change of changes?.filter((change) => !(lines === added ? change.removed : change.added)) ??
      []) {
      for (const [index, text] of change.value.join('').split('\n').entries()) {
        const line = lines[index > 0 ? ++at : at];
        const piece = (change.added || change.removed) && text.trim() ? html`<mark>${text}</mark>` : text;
        if (line) result.set(line, html`${result.get(line)}${piece}`);
      }
    }
  }
  return result;
}

function wordMarks(lines: Line[]): Map<Line, Html> {
  const signs = lines.map(({ sign }) => (sign === '-' || sign === '+' ? sign : ' ')).join('');
  return new Map(
    [...signs.matchAll(/(-+)\++/g)].flatMap(({ 0: run, 1: removed = '', index }) => [
      ...marked(
        lines.slice(index, index + removed.length),
        lines.slice(index + removed.length, index + run.length),
      ),
    ]),
  );
}

/** A unified diff, or one hunk of it below `title`. */
export function diffView(diff: string, title?: string): Html {
  const all = [...(title ? [{ sign: 'file', text: title }] : []), ...linesOf(diff)];
  const lines = outdented(all.slice(0, LINES_SHOWN));
  const marks = wordMarks(lines);
  const rows = lines.map((line) => {
    const { sign, number, text } = line;
    if (sign === 'file' || sign === 'gap') return html`<div class="${sign}">${text}</div>`;
    const code = marks.get(line) ?? text;
    if (sign === '-') return html`<div class="line removed"><i></i><del>${code}</del></div>`;
    if (sign === '+') return html`<div class="line added"><i>${number}</i><ins>${code}</ins></div>`;
    return html`<div class="line"><i>${number}</i><span>${code}</span></div>`;
  });
  const left = all.length - lines.length;
  return html`<div class="diff">
    ${rows}${left > 0 && html`<div class="file">And ${plural(left, 'more line')} in report.json</div>`}
  </div>`;
}
