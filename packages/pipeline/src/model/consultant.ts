import { openAgent, readRules, type Agent } from '@stably/agent';
import {
  memoize,
  plural,
  type Category,
  type Evidence,
  type Issue,
  type ReportedIssue,
  type Spend,
} from '@stably/contracts';
import type { FailureNote } from '@stably/playwright';
import { ledgerFile } from '@stably/workspace';
import type { Context } from '../job';

interface Consultation {
  spend: Spend;
  /** What the model made of the issue, in order. */
  said: string[];
  verdict?: { category: Category; rootCause: string; evidence: Evidence[] };
}

const NO_SPEND: Spend = {
  requests: 0,
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  costUsd: 0,
};

/** The model's part in one command: the agent, opened on first need, and what it said and cost for each issue. */
export class Consultant {
  /** The page at each test's latest failure. */
  readonly failures = new Map<string, FailureNote>();
  private readonly consultations = new Map<string, Consultation>();
  private readonly offered = new Set<string>();

  constructor(
    private readonly context: Omit<Context, 'consultant'>,
    private readonly projectRoot: string,
  ) {}

  get available(): boolean {
    return !!process.env['ANTHROPIC_API_KEY'];
  }

  /** The agent, if there is a key and an issue for it. Without a key, the report names these issues. */
  async agentFor(issues: Issue[]): Promise<Agent | undefined> {
    if (!this.available) for (const { id } of issues) this.offered.add(id);
    return this.available && issues.length > 0 ? this.open(undefined) : undefined;
  }

  record({ id }: Issue, spend: Spend, said: string, verdict?: Consultation['verdict']): void {
    const earlier = this.consultations.get(id) ?? { spend: NO_SPEND, said: [] };
    const total = Object.fromEntries(
      Object.entries(spend).map(([key, value]) => [key, value + earlier.spend[key as keyof Spend]]),
    ) as Spend;
    this.consultations.set(id, {
      spend: total,
      said: [...earlier.said, said].filter(Boolean),
      verdict: verdict ?? earlier.verdict,
    });
  }

  /** The issue as the triage agent settled it. */
  settled(issue: Issue): Issue {
    const { verdict } = this.consultations.get(issue.id) ?? {};
    if (!verdict || issue.findings.some(({ remedy }) => remedy?.kind === 'written')) return issue;
    const advice =
      verdict.category === issue.category
        ? issue.advice
        : 'The category is the judgement of a model, from the evidence above.';
    return {
      ...issue,
      ...verdict,
      advice,
      unclear: false,
      evidence: [...verdict.evidence, ...issue.evidence],
    };
  }

  annotate(issues: ReportedIssue[]): { issues: ReportedIssue[]; notes: string[] } {
    const open = issues.filter(({ id, status }) => this.offered.has(id) && status !== 'fixed');
    return {
      issues: issues.map((issue) => {
        const { spend, said = [] } = this.consultations.get(issue.id) ?? {};
        if (spend) return { ...issue, model: { ...spend, said: said.join(' ') } };
        return open.includes(issue) ? { ...issue, modelCouldTake: true } : issue;
      }),
      notes:
        open.length > 0
          ? [
              `With ANTHROPIC_API_KEY set, a model would take ${plural(open.length, 'issue')} that the healers declined.`,
            ]
          : [],
    };
  }

  private readonly open = memoize(async (): Promise<Agent | undefined> => {
    const { root, settings, redactor, repository, emit } = this.context;
    const say = (message: string): void => emit({ type: 'activity', message });
    const { text: rules, messages } = await readRules(root, this.projectRoot, (file) =>
      repository.isIgnored(file),
    );
    messages.forEach(say);
    return openAgent({
      env: process.env,
      settings,
      rules,
      guidance: this.context.guidance,
      ledger: ledgerFile(),
      redact: (text) => redactor.text(text),
      say,
    });
  });
}
