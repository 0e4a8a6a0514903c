import { descendants, type Node, type NodeOf } from '@stably/syntax';
import { bind } from './bindings';
import { condition, define, guarded, nested, type Construct, type Context } from './context';
import { evaluate } from './expressions';
import { recordCheck } from './record';
import { nameOf } from './suite';
import { literal, object, term, truthOf, type Place, type Term } from './term';

/** How a statement is certain to end, where that is not by going on to the next one. */
type Jump = 'return' | 'break' | 'continue' | undefined;

export function runAll(statements: Node[], context: Context): Jump {
  for (const statement of statements) hoist(statement, context);
  for (const statement of statements) {
    const jump = run(statement, context);
    if (jump) return jump;
  }
  return undefined;
}

function hoist(node: Node, context: Context): void {
  if (node.type === 'ExportNamedDeclaration' || node.type === 'ExportDefaultDeclaration') {
    if (node.declaration) hoist(node.declaration, context);
  } else if (node.type === 'FunctionDeclaration' && node.id) {
    define(node.id.name, evaluate(node, context), context.scope);
  } else if (node.type === 'ImportDeclaration') {
    const at = { module: context.module, node };
    for (const specifier of node.specifiers) {
      const whole = specifier.type === 'ImportDefaultSpecifier' ? 'default' : '*';
      const name = specifier.type === 'ImportSpecifier' ? nameOf(specifier.imported) : whole;
      let value: Term | undefined;
      context.scope.variables.set(specifier.local.name, () => {
        if (!value) {
          // Set first, so that files which re-export each other's names come to an end.
          value = term('name', specifier.local.name, at);
          const found = context.suite.imported(name, node.source.value, at);
          if (found.name !== 'default') value = found;
        }
        return value;
      });
    }
  }
}

function run(node: Node, context: Context): Jump {
  const at = { module: context.module, node };
  switch (node.type) {
    case 'BlockStatement':
      return runAll(node.body, nested(context));
    case 'LabeledStatement':
      return repeat([context], node.body);
    case 'ExportNamedDeclaration':
      return node.declaration ? run(node.declaration, context) : undefined;
    case 'IfStatement': {
      const test = evaluate(node.test, context);
      const known = truthOf(test);
      if (known) return run(node.consequent, context);
      if (known === false) return node.alternate ? run(node.alternate, context) : undefined;
      run(node.consequent, guarded(context, condition('if', test, at)));
      if (node.alternate) run(node.alternate, guarded(context, condition('else', test, at)));
      return undefined;
    }
    case 'SwitchStatement': {
      const subject = evaluate(node.discriminant, context);
      for (const { test, consequent } of node.cases) {
        const choice = term('operation', 'case', at, test ? [subject, evaluate(test, context)] : [subject]);
        runAll(consequent, guarded(nested(context), condition('case', choice, at)));
        leaveLoop(context);
      }
      return undefined;
    }
    case 'ForOfStatement':
    case 'ForInStatement': {
      const target = node.left.type === 'VariableDeclaration' ? node.left.declarations[0]?.id : node.left;
      const list = evaluate(node.right, context);
      const items = node.type === 'ForOfStatement' ? list : term('operation', 'keys', at, [list]);
      const rounds = roundsOf(items, at, context).map(([item, outer]) => {
        const round = nested(outer);
        if (target) bind(target, item, round);
        return round;
      });
      return repeat(rounds, node.body);
    }
    case 'ForStatement':
    case 'WhileStatement':
    case 'DoWhileStatement': {
      const inner = nested(context);
      const counted = node.type === 'ForStatement';
      if (counted && node.init) run(node.init, inner);
      const test = node.test ? evaluate(node.test, inner) : literal(true, at);
      if (counted && node.update) evaluate(node.update, inner);
      repeat([guarded(inner, { ...condition('loop', test, at), mild: counted })], node.body);
      return undefined;
    }
    case 'TryStatement':
      return attempt(node, context);
    case 'ReturnStatement':
      context.frame.results.push(node.argument ? evaluate(node.argument, context) : literal(undefined, at));
      return leave('return', at, context);
    case 'BreakStatement':
      return leave('break', at, context);
    case 'ContinueStatement':
      return leave('continue', at, context);
    case 'ThrowStatement':
      if (context.guards.at(-1)?.label !== 'handler') recordCheck('throw', [], at, context);
      return 'return';
    default:
      declare(node, context);
      return undefined;
  }
}

function declare(node: Node, context: Context): void {
  const at = { module: context.module, node };
  if (node.type === 'VariableDeclaration') {
    for (const { id, init } of node.declarations) {
      bind(id, init ? evaluate(init, context) : literal(undefined, at), context);
    }
  } else if (node.type === 'TSEnumDeclaration') {
    const members = node.body.members.map(({ id, initializer }, index): [string, Term] => [
      nameOf(id),
      initializer ? evaluate(initializer, context) : literal(index, at),
    ]);
    define(node.id.name, object(members, at), context.scope);
  } else if (node.type === 'ExportDefaultDeclaration') {
    if (node.declaration.type === 'ClassDeclaration') declare(node.declaration, context);
    define('default', evaluate(node.declaration, context), context.scope);
  } else if (node.type === 'ClassDeclaration' && node.id) {
    define(node.id.name, evaluate(node, context), context.scope);
  } else if (node.type === 'ExpressionStatement') {
    evaluate(node.expression, context);
  }
}

/** A round for each item of a known list. Any other list may be empty, so its one round is guarded. */
export function roundsOf(list: Term, at: Place, context: Context): [Term, Context][] {
  if (list.kind === 'array') return list.parts.map((item) => [item, context]);
  const guard = { ...condition('loop', list, at), mild: true };
  return [[term('operation', 'item', at, [list]), guarded(context, guard)]];
}

function repeat(rounds: Context[], body: Node): Jump {
  for (const round of rounds) {
    const jump = run(body, round);
    leaveLoop(round);
    if (jump === 'break') break;
    if (jump === 'return' && round.guards.length === round.frame.inherited) return jump;
  }
  return undefined;
}

function leaveLoop({ frame }: Context): void {
  frame.exits = frame.exits.filter((exit) => exit.leavesFunction);
}

function leave(jump: Jump, at: Place, { guards, frame }: Context): Jump {
  const details = guards.slice(frame.inherited).flatMap((guard) => guard.detail ?? []);
  if (details.length > 0) {
    const guard = condition('exit', term('operation', 'all', at, details), at);
    frame.exits.push({ guard, leavesFunction: jump === 'return' });
  }
  return jump;
}

function attempt(node: NodeOf<'TryStatement'>, context: Context): Jump {
  const { block, handler, finalizer } = node;
  const at = { module: context.module, node };
  const escapes = [handler, finalizer]
    .flatMap((part) => (part ? descendants(part) : []))
    .some(({ type }) => ['ReturnStatement', 'BreakStatement', 'ContinueStatement'].includes(type));
  const swallows = escapes || (handler && handler.body.body.at(-1)?.type !== 'ThrowStatement');
  const guard: Construct = { rule: 'swallowed-error', label: 'try', at };
  if (swallows) context.trace.constructs.push(guard);
  const jump = run(block, swallows ? guarded(context, guard) : context);
  if (handler) run(handler.body, guarded(context, { ...guard, label: 'handler', mild: true }));
  return (finalizer ? run(finalizer, context) : undefined) ?? (swallows ? undefined : jump);
}
