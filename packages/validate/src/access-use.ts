import { collapse } from '@stably/contracts';
import { sourceOf, type Node } from '@stably/syntax';
import type { Names } from './access-scope';
import type { Rule } from './rules';

export const ENVIRONMENT = /\b(process|import\.meta)\W+env\b/;

/** One thing that a file reaches for. */
export interface Access {
  rule: Rule;
  /** The same before and after an edit that leaves the access as it was. */
  key: string;
  /** Whether a file that has it once may have it more often. */
  reusable?: boolean;
  code: string;
  offset: number;
}

/** The key covers what `inputs` are made from, since a changed constant changes what an untouched call does. */
export function use(names: Names, rule: Rule, node: Node, inputs = [node]): Access {
  const sources = names.reach(inputs).map((input) => collapse(sourceOf(names.module, input)));
  return { rule, key: [rule, ...sources].join('\n'), code: sourceOf(names.module, node), offset: node.start };
}
