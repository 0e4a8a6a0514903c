import type { Finding, Rename, Result, Site, Step } from '@stably/contracts';
import { applyEdits, parseModule, positionAt } from '@stably/syntax';
import type { Healer, HealingContext } from './healer';
import { Tracer } from './tracing';

const SPEC = 'a.spec.ts';
const MARK = /[①-⑨]/g;

export interface Marked {
  /** The sites that `①` to `⑨` mark. With no numbers, all of them in order. */
  at(...marks: number[]): Site[];
  /** The source after each way in which a healer would write a finding's remedy. */
  ways(healer: Healer, finding: Partial<Finding>): string[];
  diagnose(healer: Healer, result: Partial<Result>, renames?: Partial<Rename>[]): Promise<Finding[]>;
}

/** For specs: a spec file in which `①` to `⑨` mark calls. */
export function marked(source: string): Marked {
  const text = source.replace(MARK, '');
  const sites = [...source.matchAll(MARK)]
    .map(({ 0: mark, index }, earlier) => ({
      mark,
      site: { file: SPEC, ...positionAt(text, index - earlier) },
    }))
    .sort((a, b) => a.mark.localeCompare(b.mark))
    .map(({ site }) => site);
  const contextOf = (renames: Partial<Rename>[] = []): HealingContext => ({
    tracer: new Tracer({ read: () => text, resolve: () => undefined }, [SPEC]),
    changesFor: async () => ({
      renames: renames.map(renameOf),
      changed: [],
      removed: [],
      added: [],
      hunks: [],
    }),
    recentHunks: async () => [],
  });
  return {
    at: (...marks) => (marks.length > 0 ? marks.flatMap((mark) => sites[mark - 1] ?? []) : sites),
    ways: (healer, finding) =>
      healer.propose(findingOf(finding), contextOf()).map((edits) => {
        const result = applyEdits(text, edits);
        if (parseModule(SPEC, result).error) throw new SyntaxError(result);
        return result;
      }),
    async diagnose(healer, given, renames) {
      const test = { file: SPEC, line: 1, column: 1, id: 'a', title: 'a', project: '' };
      const result: Result = { test, status: 'failed', serial: false, errors: [], findings: [], signals: [] };
      return (await healer.diagnose?.({ ...result, ...given }, contextOf(renames))) ?? [];
    },
  };
}

export function findingOf(given: Partial<Finding>): Finding {
  return {
    kind: 'dead',
    action: '',
    stack: [],
    steps: [],
    url: '',
    followed: false,
    evidence: [],
    against: [],
    ...given,
  };
}

export function step(method: string, arg?: Step['arg'], options?: Step['options'], stack: Site[] = []): Step {
  return { method, arg, options, stack };
}

function renameOf(given: Partial<Rename>): Rename {
  const place = { file: 'app.tsx', line: 1, slot: 'text' };
  return { ...place, before: '', after: '', beforeElsewhere: false, afterElsewhere: false, ...given };
}
