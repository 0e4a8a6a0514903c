import { isText, type Edit, type Site, type Step } from '@stably/contracts';
import { describeLocator } from '@stably/matcher';
import {
  ancestorsOf,
  calleeName,
  descendants,
  positionAt,
  receiverOf,
  unwrap,
  type Module,
  type Node,
  type NodeOf,
} from '@stably/syntax';
import type { Healer } from './healer';
import { withoutLeftovers } from './leftovers';
import { variablesIn } from './races/reading';
import type { Tracer } from './tracing';
import { namesIn, paramsOf } from './tracing/scopes';

type Call = NodeOf<'CallExpression'>;

/** A locator that has to be written anew: its path, role, chain or frame changed, or it now matches too much. */
export const movedElement: Healer = {
  propose({ remedy }, { tracer }) {
    if (remedy?.kind !== 'relocate') return [];
    const { from, to, selector } = remedy;
    if (from.some(({ stack }) => tracer.isOptedOut(stack))) return [];
    const [step, ...more] = from;
    const isSelector = more.length === 0 && /^(locator|frameLocator)$/.test(step?.method ?? '');
    const asString =
      step && isSelector && selector && isText(step.arg)
        ? tracer.substitute({ stack: step.stack, path: [0], before: step.arg, after: selector })
        : [];
    const asCalls = rewriteCalls(tracer, from, to);
    // A selector that is kept in a constant stays there.
    const first = step?.stack[0] && tracer.callAt(step.stack[0]);
    const ways = first && isInline(first.call) ? [...asCalls, ...asString] : [...asString, ...asCalls];
    return ways.map((edits) => withoutLeftovers(tracer, edits));
  },
};

function isInline(call: Call): boolean {
  return call.arguments.every(
    (node) =>
      variablesIn(node).length === 0 && descendants(node).every(({ type }) => type !== 'ThisExpression'),
  );
}

/** A step that is built from a parameter serves other elements too, so it can be kept but not replaced. */
function isReplaceable(tracer: Tracer, module: Module, call: Call): boolean {
  if (isInline(call)) return true;
  const [argument, ...more] = call.arguments;
  if (!argument || more.length > 0) return false;
  const parameters = ancestorsOf(call).flatMap(paramsOf).flatMap(namesIn);
  const siteOf = ({ file, text }: Module, { start }: Node): Site => ({ file, ...positionAt(text, start) });
  const callee = unwrap(call.callee);
  return (
    callee.type === 'MemberExpression' &&
    !variablesIn(argument).some(({ declaration }) => parameters.some((name) => name === declaration)) &&
    tracer.literalsOf(siteOf(module, callee.property), [0]).length === 1 &&
    !tracer.isOptedOut(tracer.valueOf(module, argument).map((value) => siteOf(value.module, value.node)))
  );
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
  const mayGo = (site: (typeof sites)[0], index: number): boolean =>
    to.some((kept) => indexOf(kept) === index) || (!!site && isReplaceable(tracer, module, site.call));
  if (!sites.every(mayGo)) return [];

  const code = to.map((step) => {
    const call = sites[indexOf(step)]?.call;
    return call
      ? keptCall(module, call, step, from[indexOf(step)])
      : describeLocator([step], (text) => tracer.quote(module, text));
  });
  if (code.includes(undefined)) return [];
  const link = /\s*\??\.\s*$/.exec(module.text.slice(callee.object.end, callee.property.start))?.[0] ?? '.';
  const start = callee.property.start - (to.length > 0 ? 0 : link.length);
  const text = code.join(link.replace('?', ''));
  const losesComment = module.comments.some(
    (comment) => start <= comment.start && comment.end <= last.call.end && !text.includes(comment.value),
  );
  return losesComment ? [] : [[{ file: module.file, start, end: last.call.end, text }]];
}

/** The call as it is written, with `exact: true` if the step has gained it. */
function keptCall(module: Module, call: Call, step: Step, old: Step | undefined): string | undefined {
  const callee = unwrap(call.callee);
  const start = callee.type === 'MemberExpression' ? callee.property.start : call.start;
  const adding = (at: number, text: string): string =>
    module.text.slice(start, at) + text + module.text.slice(at, call.end);
  if (!step.options?.['exact'] || old?.options?.['exact']) return adding(start, '');
  const [argument, options] = call.arguments;
  if (!options) return argument && adding(argument.end, ', { exact: true }');
  if (options.type !== 'ObjectExpression' || 'exact' in (old?.options ?? {})) return undefined;
  const last = options.properties.at(-1);
  if (!last) return adding(options.start + 1, ' exact: true ');
  const gap = /\r?\n[ \t]*$/.exec(module.text.slice(options.start, last.start))?.[0] ?? ' ';
  return adding(last.end, `,${gap}exact: true`);
}
