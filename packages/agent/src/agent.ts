import { isPrivate, StablyError, type Brief, type Settings, type Workbench } from '@stably/contracts';
import { choose, type Choice } from './choice';
import { diagnose, type Diagnosis } from './diagnosis';
import { repair, type Attempt } from './editor';
import { openLedger } from './ledger';
import { priceOf } from './prices';
import { CHOICE_PROMPT, editorPrompt, TRIAGE_PROMPT, withRules } from './prompts';

export interface AgentOptions {
  env: Record<string, string | undefined>;
  settings: Settings;
  /** The text of STABLY.md. */
  rules: string | undefined;
  /** A file that all processes of one command share. It need not exist. */
  ledger: string;
  redact(text: string): string;
  say(message: string): void;
  /** All that people have told the model so far. */
  guidance?(): string[];
}

export interface Agent {
  /** Picks the element that a dead locator means from a shortlist, or none. */
  choose(brief: Brief): Promise<Choice | undefined>;
  triage(brief: Brief): Promise<Diagnosis>;
  repair(brief: Brief, target: 'test' | 'app', workbench: Workbench): Promise<Attempt>;
}

/** Undefined without a key. The SDK loads with the first question. */
export async function openAgent(options: AgentOptions): Promise<Agent | undefined> {
  const { env, settings, rules, say } = options;
  const apiKey = env['ANTHROPIC_API_KEY']?.trim();
  if (!apiKey) return undefined;

  const redact = (text: string): string => options.redact(text).replaceAll(apiKey, '[redacted]');
  const connection = {
    apiKey,
    baseURL: checkUrl(env['ANTHROPIC_BASE_URL']?.trim() || 'https://api.anthropic.com'),
    model: settings.model,
    price: priceOf(settings),
    ledger: openLedger(options.ledger, settings.maxBudgetUsd, apiKey),
    redact,
    say,
    guidance: options.guidance,
  };
  const system = (base: string): string => withRules(base, settings.rules, rules, redact);

  return {
    async choose(brief) {
      const { converse } = await import('./conversation');
      return choose(converse(connection, system(CHOICE_PROMPT)), brief, redact);
    },
    async triage(brief) {
      const { converse } = await import('./conversation');
      return diagnose(converse(connection, system(TRIAGE_PROMPT)), brief, redact);
    },
    async repair(brief, target, workbench) {
      const { converse } = await import('./conversation');
      const conversation = converse(connection, system(editorPrompt(target)));
      return repair(conversation, brief, workbench, settings.maxTurnsPerIssue, redact);
    },
  };
}

function checkUrl(text: string): string {
  if (isPrivate(text)) return text;
  // The value is not shown, because a URL can hold a password.
  throw new StablyError(
    'ANTHROPIC_BASE_URL is neither https nor loopback',
    'The key and your code would cross the network unencrypted.',
    'Use a URL that starts with https:// or http://localhost, or unset the variable.',
  );
}
