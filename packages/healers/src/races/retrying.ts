import type { Edit } from '@stably/contracts';
import { calleeName, descendants, parentOf, sourceOf, type Node } from '@stably/syntax';
import type { HealingContext } from '../healer';
import { mannerOf, removal } from '../statements';
import { deniesChange } from './denial';
import { behind, usesOf, variablesIn, type Holder, type Reading } from './reading';
import { pointAt, splice, type Piece } from './splice';
import { webFirst } from './web-first';

/** Makes the assertion read again until it holds. Undefined to decline. */
export function retrying(reading: Reading, { tracer, edits: earlier }: HealingContext): Edit[] | undefined {
  const { module, assertion, statement, holders } = reading;
  const kept = keptHolders(reading);
  const unused = holders.filter((holder) => !kept.includes(holder)).map((holder) => holder.statement);
  const losesComment = module.comments.some(({ start }) =>
    [statement, ...unused].some((each) => each.start < start && start < each.end),
  );
  if (losesComment || deniesChange(tracer, reading)) return undefined;

  const pieces = piecesOf(reading);
  const from = (start: number): Edit[] => splice(module, { start, end: assertion.call.end }, pieces, earlier);
  const remove = (statements: Node[]): Edit[] => statements.map((each) => removal(module, each));
  const first = holders[0]?.statement ?? statement;
  const between = [...unused, statement].map((each, index) =>
    module.text.slice(unused[index - 1]?.end ?? first.start, each.start),
  );
  if (between.join('').trim() === '') return from(first.start);

  if (!canMoveUp(reading, first))
    return kept.length > 0 ? undefined : [...remove(unused), ...from(statement.start)];
  // The wait goes before the read, so that a variable which stays gets the settled value.
  const { stop, newline } = mannerOf(module, statement);
  const moved = unused.includes(first)
    ? splice(module, first, [...pieces, stop], earlier)
    : splice(module, pointAt(first.start), [...pieces, stop, newline], earlier);
  return [...moved, ...remove([...unused.filter((each) => each !== first), statement])];
}

/** The variables that something other than the assertion's subject needs. */
function keptHolders({ holders, assertion }: Reading): Holder[] {
  const gone = [assertion.subject];
  return [...holders].reverse().filter((holder) => {
    const isNeeded = usesOf(holder).length > gone.flatMap((part) => usesOf(holder, part)).length;
    if (!isNeeded) gone.push(holder.value);
    return isNeeded;
  });
}

function canMoveUp({ assertion, holders, statement }: Reading, first: Node): boolean {
  const inlined = [assertion.subject, ...holders.map(({ value }) => value)];
  const replaced = holders.flatMap((holder) => inlined.flatMap((part) => usesOf(holder, part)));
  const within = (part: Node, node: Node): boolean => part.start <= node.start && node.end <= part.end;
  return [statement, ...inlined].every((part) =>
    variablesIn(part).every(
      ({ use, declaration }) =>
        !declaration ||
        replaced.includes(use) ||
        within(part, declaration) ||
        declaration.start < first.start ||
        declaration.start > statement.end,
    ),
  );
}

function piecesOf(reading: Reading): Piece[] {
  const { module, assertion } = reading;
  const { call, opening, subject } = assertion;
  const message = opening.arguments.slice(1).flatMap((each) => [', ', each]);
  const own = webFirst(reading);
  if (own) {
    // The matcher's name keeps its place, since that is where a later failure of this step will point.
    const dot = { start: opening.end - 1, end: module.text.indexOf('.', opening.end) + 1 };
    const args = own.args.flatMap((each, index) => (index > 0 ? [', ', each] : [each]));
    return [
      `await ${sourceOf(module, opening.callee)}(`,
      own.target,
      ...message,
      dot,
      own.matcher,
      '(',
      ...args,
      ')',
    ];
  }
  const whole = behind(reading, subject);
  const parts = [subject, ...reading.holders.map(({ value }) => value)];
  const awaits = parts.flatMap(descendants).filter((node) => node.type === 'AwaitExpression');
  const body = inlined(reading, whole);
  return [
    calleeName(opening) === 'soft' ? 'await expect.configure({ soft: true }).poll(' : 'await expect.poll(',
    awaits.every(({ argument }) => behind(reading, argument) === whole) ? '() => ' : 'async () => ',
    ...(whole.type === 'ObjectExpression' ? ['(', ...body, ')'] : body),
    ...message,
    { start: opening.end - 1, end: call.end },
  ];
}

/** The expression with each variable replaced by what it holds. */
function inlined(reading: Reading, node: Node): Piece[] {
  const uses = reading.holders
    .flatMap((holder) => usesOf(holder, node).map((use) => ({ use, value: holder.value })))
    .sort((a, b) => a.use.start - b.use.start);
  const pieces = uses.flatMap(({ use, value }, index): Piece[] => {
    const parent = parentOf(use);
    const isShorthand = parent?.type === 'Property' && parent.shorthand;
    const standsAlone = /^(CallExpression|ArrayExpression|Property)$/.test(parent?.type ?? '');
    const inner = inlined(reading, value);
    return [
      // Written anew, so that it is the read and its locator that stay in place.
      reading.module.text.slice(uses[index - 1]?.use.end ?? node.start, isShorthand ? use.end : use.start),
      isShorthand ? ': ' : '',
      ...(standsAlone || /^(Call|Member)Expression$/.test(value.type) ? inner : ['(', ...inner, ')']),
    ];
  });
  return [...pieces, { start: uses.at(-1)?.use.end ?? node.start, end: node.end }];
}
