import { collapse, type Edit, type Finding, type Result, type Site } from '@stably/contracts';
import { sourceOf, type Module, type Node } from '@stably/syntax';
import type { Healer, HealingContext } from '../healer';

const LONGEST_QUOTE = 80;

export interface Race {
  stack: Site[];
  rootCause: string;
  edits: Edit[];
}

/** A healer whose remedy is a guess from source, for the pipeline to prove. `name` marks its findings. */
export function raceHealer(
  name: string,
  find: (result: Result, context: HealingContext) => Race[] | Promise<Race[]>,
): Healer {
  return {
    async diagnose(result, context) {
      if (result.errors.length === 0) return [];
      return (await find(result, context)).map(({ stack, rootCause, edits }): Finding => {
        const { file, line } = stack[0] ?? result.test;
        return {
          ...{ kind: 'race', action: name, stack, steps: [], url: '', followed: false, against: [] },
          remedy: { kind: 'synchronise', edits },
          evidence: [{ kind: 'timing', summary: rootCause, file, line }],
        };
      });
    },
    propose: ({ action, remedy }) =>
      action === name && remedy?.kind === 'synchronise' ? [remedy.edits] : [],
  };
}

export function quoted(module: Module, node: Node): string {
  const code = collapse(sourceOf(module, node)).replace(/^await |;$/g, '');
  // A long quote is left out, not cut: half of a secret would escape redaction.
  return `\`${code.length > LONGEST_QUOTE ? code.replace(/\(.*\)/, '(…)') : code}\``;
}
