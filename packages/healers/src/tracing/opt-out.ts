import { positionAt, type Module } from '@stably/syntax';
import { isStatement, nodesAt, type Frame } from './frames';

type Comment = Module['comments'][number];

/** A comment marks its own line. One on a line of its own also marks the next line of code, if it touches it. */
function linesMarkedBy({ text, comments }: Module, comment: Comment): number[] {
  const { line, column } = positionAt(text, comment.start);
  if (text.slice(comment.start - column + 1, comment.start).trim() !== '') return [line];
  let { end } = comment;
  for (const next of comments) {
    if (next.start >= end && /^[^\S\n]*\n[^\S\n]*$/.test(text.slice(end, next.start))) end = next.end;
  }
  return [line, positionAt(text, end).line + 1];
}

/** Whether `// stably-ignore` marks this place or anything around it. */
export function isOptedOut(frame: Frame): boolean {
  const { module } = frame;
  const marked = module.comments
    .filter(({ value }) => /^[\s*]*stably-ignore(?![\w-])/.test(value))
    .flatMap((comment) => linesMarkedBy(module, comment));
  if (marked.length === 0) return false;
  const around = nodesAt(frame).filter((node) => node.type !== 'Program');
  const statementEnd = around.find(isStatement)?.end ?? frame.offset;
  return [frame.offset, statementEnd, ...around.map((node) => node.start)].some((offset) =>
    marked.includes(positionAt(module.text, offset).line),
  );
}
