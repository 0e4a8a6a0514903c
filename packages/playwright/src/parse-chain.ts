import { StablyError, type Step, type Value } from '@stably/contracts';
import { calleeName, parseModule, receiverOf, sourceOf, type Node } from '@stably/syntax';
import { BUILDERS } from './probe/chains';

/** Reads a locator chain that is given as code. None of it is run. */
export function parseChain(code: string): Step[] {
  const module = parseModule('locator.ts', code);
  const refuse = (detail: string): never => {
    throw new StablyError(
      'That is not a locator.',
      detail,
      "Give one chain of locator methods with literal arguments, such as getByRole('button', { name: 'Save' }).",
    );
  };

  const valueOf = (node: Node): Value => {
    if (node.type === 'CallExpression') return { steps: stepsOf(node) };
    if (node.type === 'TemplateLiteral' && node.expressions.length === 0)
      return node.quasis[0]?.value.cooked ?? '';
    if (node.type === 'UnaryExpression' && node.operator === '-') {
      const amount = valueOf(node.argument);
      if (typeof amount === 'number') return -amount;
    }
    if (node.type === 'Literal') {
      if ('regex' in node) return { regex: node.regex.pattern, flags: node.regex.flags };
      if (node.value !== null && typeof node.value !== 'bigint') return node.value;
    }
    return refuse(`\`${sourceOf(module, node)}\` is not a literal.`);
  };

  const optionOf = (node: Node): [string, Value] =>
    node.type === 'Property' && !node.computed
      ? [node.key.type === 'Identifier' ? node.key.name : String(valueOf(node.key)), valueOf(node.value)]
      : refuse(`\`${sourceOf(module, node)}\` is not a plain option.`);

  const stepsOf = (node: Node): Step[] => {
    const method = calleeName(node) ?? '';
    if (node.type !== 'CallExpression' || !BUILDERS.test(method))
      return refuse(`\`${method || sourceOf(module, node)}\` does not build a locator.`);
    const last = node.arguments.at(-1);
    const options = last?.type === 'ObjectExpression' ? last : undefined;
    const [arg, extra] = node.arguments.filter((argument) => argument !== options);
    if (extra) refuse(`\`${method}\` has too many arguments.`);
    const step: Step = { method, stack: [] };
    if (arg) step.arg = valueOf(arg);
    if (options) step.options = Object.fromEntries(options.properties.map(optionOf));
    const receiver = receiverOf(node);
    return !receiver || sourceOf(module, receiver) === 'page' ? [step] : [...stepsOf(receiver), step];
  };

  const [statement, another] = module.program.body;
  if (module.error || another || statement?.type !== 'ExpressionStatement')
    return refuse(module.error?.message ?? 'It is not one expression.');
  return stepsOf(statement.expression);
}
