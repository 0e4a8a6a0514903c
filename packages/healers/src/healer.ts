import type { AppChanges, Edit, Finding, Hunk, Question, Result, Substitution } from '@stably/contracts';
import { withoutLeftovers } from './leftovers';
import type { Tracer } from './tracing';

export interface HealingContext {
  tracer: Tracer;
  /** What the app's history says about a locator or an expected text. */
  changesFor(question: Omit<Question, 'stack'>): Promise<AppChanges>;
  recentHunks(): Promise<Hunk[]>;
  /** The edits proposed so far, for code that is copied to take along. */
  edits?: Edit[];
}

export interface Healer {
  /** Findings with remedies that the probe could not see, worked out from a red test's errors and source. */
  diagnose?(result: Result, context: HealingContext): Promise<Finding[]>;
  /** Ways to write a finding's remedy, best first. None declines. */
  propose(finding: Finding, context: HealingContext): Edit[][];
}

/** All of the substitutions where their literals are written; failing that, all of them at their calls. */
export function substituteAll(substitutions: Substitution[], tracer: Tracer): Edit[][] {
  const each = substitutions.map((substitution) => tracer.substitute(substitution));
  if (each.length === 0 || each.some((alternatives) => alternatives.length === 0)) return [];
  const [first, last] = [each.flatMap((ways) => ways[0] ?? []), each.flatMap((ways) => ways.at(-1) ?? [])];
  return each.some((ways) => ways.length > 1) ? [first, withoutLeftovers(tracer, last)] : [first];
}
