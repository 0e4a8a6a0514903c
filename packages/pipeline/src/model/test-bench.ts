import {
  unique,
  type Edit,
  type Finding,
  type Inspection,
  type Issue,
  type Remedy,
  type Replacement,
  type Result,
  type Workbench,
} from '@stably/contracts';
import type { Inspector } from '@stably/playwright';
import { collide } from '@stably/syntax';
import { needsRepair } from '@stably/triage';
import { diffOf } from '@stably/workspace';
import type PQueue from 'p-queue';
import { byId, withCompanions, type Exploration } from '../explore';
import { editsOf, type Proposal, type Proposals } from '../proposals';
import type { Session } from '../session';
import { isGreen, mayAffect } from '../verify';
import { editsFor, readingIn, refuse } from './files';
import { vetTestEdits } from './vetting';

/** A failing test may cost its timeout, and the final re-run covers them all. */
const TESTS_TRIED = 3;

export interface Workshop {
  session: Session;
  proposals: Proposals;
  exploration: Exploration;
  /** One run at a time: each sees every repair accepted before it. */
  runs: PQueue;
  inspections: PQueue;
}

/** One editor's means of repairing the tests of one issue. */
export class TestBench implements Workbench {
  readonly read: Workbench['read'];
  readonly search: Workbench['search'];
  private edits: Edit[] = [];
  private inspector?: Promise<{ inspector: Inspector; release(): void }>;

  constructor(
    private readonly shop: Workshop,
    private readonly issue: Issue,
  ) {
    ({ read: this.read, search: this.search } = readingIn(shop.session.context));
  }

  /** The repairs that are in every run of this issue: the verified ones, and those that only wait for its tests to pass. */
  get others(): Proposal[] {
    const { proposals } = this.shop;
    return [...proposals.live, ...proposals.waitingFor(this.issue.tests)];
  }

  async propose(replacements: Replacement[]): Promise<void> {
    const edits = await editsFor(this.shop.session.context, replacements);
    await vetTestEdits(this.shop.session, edits, this.issue);
    this.edits = edits;
    this.shop.session.context.emit({ type: 'files', files: unique(this.merged().map(({ file }) => file)) });
  }

  async run(): Promise<{ passed: boolean; summary: string }> {
    await this.close();
    return this.shop.runs.add(() => this.tryEdits());
  }

  async inspect(inspection: Inspection): Promise<string> {
    const { session, inspections } = this.shop;
    const [test] = this.issue.tests;
    this.inspector ??= new Promise((resolve, reject) => {
      const hold = async (): Promise<void> => {
        const inspector = await session.inspect(test ?? refuse('The issue has no test.'), this.merged());
        await new Promise<void>((release) => resolve({ inspector, release }));
      };
      inspections.add(hold).catch(reject);
    });
    return (await this.inspector).inspector.inspect(inspection);
  }

  /** Lets the next editor have the browser. */
  async close(): Promise<void> {
    const held = await this.inspector?.catch(() => undefined);
    this.inspector = undefined;
    await held?.inspector.close().finally(held.release);
  }

  private overlaps(edit: Edit): boolean {
    return this.edits.some((own) => collide(own, edit));
  }

  /** Where two repairs rewrite the same text, this one stands for both, and so has to pass the tests of both. */
  private merged(): Edit[] {
    return unique([...editsOf(this.others).filter((edit) => !this.overlaps(edit)), ...this.edits]);
  }

  private async tryEdits(): Promise<{ passed: boolean; summary: string }> {
    const { session, exploration } = this.shop;
    const { latest } = exploration;
    if (this.edits.length === 0) refuse('There is no accepted proposal to run.', 'Propose an edit first.');
    const own = this.issue.tests.slice(0, TESTS_TRIED).flatMap(({ id }) => latest.get(id) ?? []);
    const isSound = (result: Result): boolean =>
      isGreen(result) &&
      (!needsRepair(result) || this.others.some(({ tests }) => tests.has(result.test.id))) &&
      !this.issue.tests.includes(result.test);
    const affected = [...latest.values()].filter(
      (result) => isSound(result) && this.edits.some((edit) => mayAffect(session, edit, result.test)),
    );
    const tests = withCompanions([...own, ...affected], latest).map(({ test }) => test);
    const after = byId(await session.run('clean', { tests }, this.merged()));

    const red = [...own, ...affected].filter(({ test }) => after.get(test.id)?.status !== 'passed');
    if (red.length === 0) {
      this.accept();
      return { passed: true, summary: 'The tests pass.' };
    }
    const lines = red.slice(0, TESTS_TRIED).map((result) => {
      const errors = after
        .get(result.test.id)
        ?.errors.map(
          ({ message, stack: [site] }) => `${message}${site ? `\n  at ${site.file}:${site.line}` : ''}`,
        );
      return `"${result.test.title}" ${own.includes(result) ? 'still fails' : 'passed before and fails now'}:\n${errors?.join('\n') || 'It did not run.'}`;
    });
    const replaced = editsOf(this.others).filter((edit) => this.overlaps(edit));
    if (replaced.length > 0)
      lines.push(
        `Your edit takes the place of this other repair, so it has to do that job too:\n${diffOf(session.context.sources, replaced)}`,
      );
    return { passed: false, summary: lines.join('\n\n') };
  }

  private accept(): void {
    const { proposals, exploration } = this.shop;
    const { id, category, rootCause, evidence, tests } = this.issue;
    for (const other of this.others) {
      const edits = editsOf([other]);
      const shared = this.edits.filter((own) => edits.some((edit) => collide(own, edit)));
      proposals.revive(other, [...edits.filter((edit) => !this.overlaps(edit)), ...shared]);
    }
    const finding: Finding = {
      ...{ kind: 'mismatch', action: '', stack: [], steps: [], url: '', followed: true, against: [] },
      remedy: {
        kind: 'written',
        issue: id,
        category: category as Extract<Remedy, { kind: 'written' }>['category'],
        rootCause,
        edits: this.edits,
      },
      evidence,
    };
    proposals.adopt(finding, this.edits, tests);
    for (const result of tests.flatMap((test) => exploration.latest.get(test.id) ?? [])) {
      const kept = result.findings.filter(
        (earlier) => proposals.of(earlier) && !proposals.of(earlier)?.rejection,
      );
      exploration.latest.set(result.test.id, {
        ...result,
        status: 'passed',
        errors: [],
        findings: [...kept, finding],
      });
    }
  }
}
