import {
  HOLE,
  isPattern,
  unique,
  type Edit,
  type Finding,
  type Result,
  type Test,
  type Text,
} from '@stably/contracts';
import { propose } from '@stably/healers';
import { applyEdits, collide } from '@stably/syntax';
import { guard } from '@stably/validate';
import { refusalToWrite } from '@stably/workspace';
import type { Session } from './session';

/** One remedy, the ways to write it, and the tests that need it. */
export interface Proposal {
  finding: Finding;
  tests: Set<string>;
  /** The first is the one being tried. */
  ways: Edit[][];
  /** Why it is not, or no longer, being tried. */
  rejection?: string;
  /** Its only fault is that its tests fail for another reason too. */
  waiting?: boolean;
}

/** The remedies proposed for one project. Each is checked against the policy and the guard before any run sees it. */
export class Proposals {
  private readonly byRemedy = new Map<string, Proposal>();

  /** `given` edits come from another project and are part of every run. */
  constructor(
    private readonly session: Session,
    private readonly given: Edit[] = [],
  ) {}

  of(finding: Finding): Proposal | undefined {
    return this.byRemedy.get(JSON.stringify(finding.remedy));
  }

  get live(): Proposal[] {
    return [...this.byRemedy.values()].filter((proposal) => !proposal.rejection);
  }

  get edits(): Edit[] {
    return [...this.given, ...editsOf(this.live)];
  }

  /** Answers whether the test has an edit that it did not have before. */
  add({ findings, test }: Result): boolean {
    let gained = false;
    for (const finding of findings.filter(({ remedy }) => remedy)) {
      const proposal = this.of(finding) ?? this.create(finding);
      gained ||= !proposal.rejection && !proposal.tests.has(test.id);
      proposal.tests.add(test.id);
    }
    return gained;
  }

  waitingFor(tests: Test[]): Proposal[] {
    return [...this.byRemedy.values()].filter(
      (proposal) => proposal.waiting && tests.some(({ id }) => proposal.tests.has(id)),
    );
  }

  revive(proposal: Proposal, edits: Edit[]): void {
    Object.assign(proposal, { ways: [edits], rejection: undefined, waiting: false });
  }

  /** Takes in edits that were vetted elsewhere. */
  adopt(finding: Finding, edits: Edit[], tests: Test[]): void {
    this.byRemedy.set(JSON.stringify(finding.remedy), {
      finding,
      ways: [edits],
      tests: new Set(tests.map(({ id }) => id)),
    });
  }

  /** Moves on to the proposal's next way, or gives it up. */
  setBack(proposal: Proposal, reason: string): void {
    if (proposal.ways.length > 1) this.settle(proposal, proposal.ways.slice(1));
    else proposal.rejection = reason;
  }

  private create(finding: Finding): Proposal {
    const proposal: Proposal = { finding, tests: new Set(), ways: [] };
    this.settle(proposal, propose(finding, this.session.healing));
    this.byRemedy.set(JSON.stringify(finding.remedy), proposal);
    return proposal;
  }

  private settle(proposal: Proposal, ways: Edit[][]): void {
    const others = [...this.given, ...editsOf(this.live.filter((other) => other !== proposal))];
    const objections = ways.map((edits) => this.objectionTo(edits, proposal.finding, others));
    const first = objections.indexOf(undefined);
    proposal.ways = first < 0 ? ways : ways.slice(first);
    if (first < 0)
      proposal.rejection = objections[0] ?? 'The place to edit could not be traced in the test code.';
  }

  private objectionTo(edits: Edit[], finding: Finding, others: Edit[]): string | undefined {
    const { context, testFiles } = this.session;
    const files = unique(edits.map((edit) => edit.file));
    const scope = { testFiles: testFiles.all, appAllowlist: [] };
    const refusal = files
      .map((file) => refusalToWrite(context.root, file, 'test_outdated', scope))
      .find(Boolean);
    if (refusal) return refusal;
    if (edits.some(({ text }) => context.redactor.text(text) !== text))
      return 'The edit would hold a secret.';
    if (edits.some((edit) => [...others, ...edits].some((other) => collide(edit, other))))
      return 'Another repair edits the same text.';

    const read = (file: string): string => context.sources.read(file) ?? '';
    const [violation] = guard({
      files: files.map((file) => ({
        file,
        before: read(file),
        after: applyEdits(
          read(file),
          edits.filter((edit) => edit.file === file),
        ),
      })),
      unchanged: testFiles.all
        .filter((file) => !files.includes(file))
        .map((file) => ({ file, text: read(file) })),
      hasEvidence: (before, after) => isPartOf(finding, before, after),
    });
    return violation && `The guard rejected the edit: ${violation.message}`;
  }
}

export function editsOf(proposals: Proposal[]): Edit[] {
  return unique(proposals.flatMap((proposal) => proposal.ways[0] ?? []));
}

/** Whether a changed literal is one of the finding's substitutions, or a piece of one. */
function isPartOf({ remedy }: Finding, before: Text, after: Text): boolean {
  const plain = (text: Text): string => (isPattern(text) ? text.regex : text);
  const holds = (whole: Text, piece: Text): boolean =>
    plain(piece)
      .split(HOLE)
      .every((run) => plain(whole).includes(run));
  return (
    remedy?.kind === 'substitute' &&
    remedy.substitutions.some((change) => holds(change.before, before) && holds(change.after, after))
  );
}
