import { collapse, HOLE } from '@stably/contracts';
import { BLOCK, isDraft, isExpression, type Draft, type Literal, type Part } from './reading';

/** Whether there is more to a text than holes and white space. */
export function hasWords(text: string): boolean {
  return /[^\s\uFFFC]/.test(text);
}

/** White space beside a hole comes and goes with formatting. */
export function tight(text: string): string {
  return text.replace(/ ?\uFFFC ?/g, HOLE);
}

/** What a run of parts can show: the run itself, unless it is one expression, and the literals in its expressions. */
function runLiterals(parts: (Part | Draft)[], guard: string, line: number): Literal[] {
  const expressions = parts.filter(isExpression);
  const inner = expressions.flatMap(({ literals }) =>
    literals.map((literal) => ({ ...literal, guard: guard + literal.guard })),
  );
  const text = collapse(parts.map((part) => (typeof part === 'string' ? part : HOLE)).join(''));
  const holes = expressions.filter(({ nested }) => nested.length === 0).map(({ shape }) => shape);
  if (!hasWords(text) && (holes.length === 0 || (text === HOLE && inner.length > 0))) return inner;
  return [{ text, holes, guard, line }, ...inner];
}

/** Each branch of a template's condition is a literal of its own, as it is in JSX. */
export function literalsIn(content: (Part | Draft)[], line: number): Literal[] {
  const runs = [{ guard: '', line, parts: [] as (Part | Draft)[] }];
  for (const part of content) {
    const [outer] = runs;
    if (!isDraft(part) || part.tag !== BLOCK) runs.at(-1)?.parts.push(part);
    else if (part.guard === '' && outer) runs.push(outer);
    else {
      if (runs.at(-1) === outer) outer?.parts.push(part);
      runs.push({ guard: part.guard, line: part.line, parts: [] });
    }
  }
  return [...new Set(runs)].flatMap((run) => runLiterals(run.parts, run.guard, run.line));
}

export function classesIn(parts: Part[], line: number): Literal[] {
  return literalsIn(parts, line).flatMap((literal) =>
    literal.text
      .split(/\s+/)
      .filter(hasWords)
      .map((text) => ({ ...literal, text, holes: [] })),
  );
}

/** The parts as one string. An expression that stands alone is shown by its literals. */
export function display(parts: (Part | Draft)[], textOf: (draft: Draft) => string): string {
  const written = parts.filter((part) => typeof part !== 'string' || part.trim() !== '');
  const isAlone = written.every((part) => typeof part !== 'string');
  const shown = parts.map((part) => {
    if (!isExpression(part)) return typeof part === 'string' ? part : textOf(part);
    if (part.nested.length > 0) return ` ${part.nested.map(textOf).join(' ')} `;
    return isAlone && part.literals.length > 0 ? part.literals.map(({ text }) => text).join(' ') : HOLE;
  });
  return collapse(shown.join(''));
}
