import { isChain, isPattern, isText, type Step, type Text, type Value } from '@stably/contracts';

/**
 * A chain as code, without its receiver. With `quote` it is meant for source, where the chains inside it need
 * one: they start from `page`.
 */
export function describeLocator(steps: Step[], quote?: (text: Text) => string, page = 'page'): string {
  const code = (value: Value): string => {
    if (isChain(value)) return (quote ? `${page}.` : '') + describeLocator(value.steps, quote, page);
    return isText(value) ? (quote ?? literal)(value) : String(value);
  };
  return steps
    .map(({ method, arg, options = {} }) => {
      const entries = Object.entries(options).map(([key, value]) => `${key}: ${code(value)}`);
      const args = [
        ...(arg === undefined ? [] : [code(arg)]),
        ...(entries.length > 0 ? [`{ ${entries.join(', ')} }`] : []),
      ];
      return `${method}(${args.join(', ')})`;
    })
    .join('.');
}

function literal(text: Text): string {
  if (isPattern(text)) return `/${text.regex}/${text.flags}`;
  return `'${JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
}
