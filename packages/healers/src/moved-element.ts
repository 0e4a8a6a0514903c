import { isText, type Edit, type Step } from '@stably/contracts';
import { describeLocator } from '@stably/matcher';
import {
  calleeName,
  descendants,
  receiverOf,
  sourceOf,
  unwrap,
  type Module,
  type NodeOf,
} from '@stably/syntax';
import type { Healer } from './healer';
import type { Tracer } from './tracing';

type Call = NodeOf<'CallExpression'>;

/** A locator that has to be written anew: its path, role, chain or frame changed, or it now matches too much. */
export const movedElement: Healer = {
  propose({ remedy }, { tracer }) {
    if (remedy?.kind !== 'relocate') return [];
    const { from, to, selector } = remedy;
    const [step, ...more] = from;
    const isSelector = more.length === 0 && /^(locator|frameLocator)$/.test(step?.method ?? '');
    const asString =
      step && isSelector && selector && isText(step.arg)
        ? tracer.substitute({ stack: step.stack, path: [0], before: step.arg, after: selector })
        : [];
    const asCalls = rewriteCalls(tracer, from, to);
    // A selector that is kept in a constant stays there.
    const first = step?.stack[0] && tracer.callAt(step.stack[0]);
    return first && isInline(first.call) ? [...asCalls, ...asString] : [...asString, ...asCalls];
  },
};

function isInline(call: Call): boolean {
  return call.arguments.flatMap(descendants).every((node, index, all) => {
    const parent = all[index - 1];
    return (
      node.type !== 'Identifier' || (parent?.type === 'Property' && parent.key === node && !parent.shorthand)
    );
  });
}

function rewriteCalls(tracer: Tracer, from: Step[], to: Step[]): Edit[][] {
  const sites = from.map(({ stack }) => stack[0] && tracer.callAt(stack[0]));
  const [first, last] = [sites[0], sites.at(-1)];
  const chained = sites.every(
    (site, index) =>
      site &&
      calleeName(site.call) === from[index]?.method &&
      (index === 0 || receiverOf(site.call) === sites[index - 1]?.call),
  );
  const callee = first && unwrap(first.call.callee);
  if (!first || !last || !chained || callee?.type !== 'MemberExpression') return [];
  const { module } = first;

  const indexOf = (step: Step): number =>
    from.findIndex(
      ({ stack }) => step.stack.length > 0 && JSON.stringify(stack[0]) === JSON.stringify(step.stack[0]),
    );
  // A step that is built from a parameter serves other elements too, so it can be kept but not replaced.
  const isConstant = ({ stack: [site] }: Step, index: number): boolean => {
    const call = sites[index]?.call;
    return (
      !!site &&
      !!call &&
      (isInline(call) || (call.arguments.length === 1 && tracer.literalsOf(site, [0]).length === 1))
    );
  };
  if (!from.every((step, index) => to.some((kept) => indexOf(kept) === index) || isConstant(step, index)))
    return [];

  const code = to.map((step) => {
    const call = sites[indexOf(step)]?.call;
    return call
      ? keptCall(module, call, step, from[indexOf(step)])
      : describeLocator([step], (text) => tracer.quote(module, text));
  });
  if (code.includes(undefined)) return [];
  const start = to.length > 0 ? callee.property.start : callee.object.end;
  return [[{ file: module.file, start, end: last.call.end, text: code.join('.') }]];
}

/** The call as it is written, with `exact: true` if the step has gained it. */
function keptCall(module: Module, call: Call, step: Step, old: Step | undefined): string | undefined {
  const [arg, options] = call.arguments.map((node) => sourceOf(module, node));
  if (!step.options?.['exact'] || old?.options?.['exact'])
    return `${step.method}(${[arg, options].filter(Boolean).join(', ')})`;
  if (options === undefined) return `${step.method}(${arg}, { exact: true })`;
  const tightened = options.replace(/,?(\s*)\}$/, ', exact: true$1}');
  return options.startsWith('{') && !old?.options?.['exact'] && !/\bexact\b/.test(options)
    ? `${step.method}(${arg}, ${tightened})`
    : undefined;
}
